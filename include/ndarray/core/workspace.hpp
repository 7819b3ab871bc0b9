// Workspace and WorkspaceScope: memory that a loop uses over and over.
#pragma once

#include <ndarray/core/arena.hpp>
#include <ndarray/core/buffer.hpp>
#include <ndarray/core/error.hpp>
#include <ndarray/core/options.hpp>
#include <ndarray/core/recycler.hpp>

#include <cstdint>
#include <string>
#include <string_view>

#include <exception>

namespace nd {

struct WorkspaceOptions {
  detail::KeywordsOnly keywords_only = detail::KeywordsOnly();
  std::int64_t limit = detail::Recycler::no_limit;  ///< The most bytes that it may hold. Past them, allocation throws.
};

class WorkspaceScope;

/// While a WorkspaceScope has it open, that thread's arrays and working memory come from it, and go back to it when
/// they are freed. An array stays valid whatever becomes of the scope, the workspace or the thread.
class Workspace {
 public:
  explicit Workspace(std::string_view name = {}, const WorkspaceOptions& options = {}) {
    if (options.limit < 0)
      detail::fail<ValueError>({"workspace '", name, "': the limit ", options.limit, " is negative"});
    memory_ = new detail::Recycler(name, options.limit);
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  inline ~Workspace();

  [[nodiscard]] const std::string& name() const { return memory_->name(); }
  [[nodiscard]] std::int64_t limit() const { return memory_->limit(); }

  /// Held by arrays now.
  [[nodiscard]] std::int64_t used_bytes() const { return memory_->counts().used; }
  /// The most that were ever in use.
  [[nodiscard]] std::int64_t peak_bytes() const { return memory_->counts().peak; }
  /// In use by arrays that have outlived their scope.
  [[nodiscard]] std::int64_t pinned_bytes() const { return memory_->counts().pinned; }
  /// In use, or kept for reuse.
  [[nodiscard]] std::int64_t reserved_bytes() const { return memory_->counts().reserved; }

  /// Returns what is not in use to the system, and gives its size.
  std::int64_t release() {
    open();
    const std::int64_t freed = memory_->trim();
    memory_->dismiss_helpers();
    memory_->close();
    return freed;
  }

 private:
  friend WorkspaceScope;

  void open() const {
    if (!memory_->open())
      detail::fail<ValueError>({"workspace '", name(), "': another thread has it open; give each thread its own"});
  }

  detail::Recycler* memory_ = nullptr;
};

namespace detail {
NDARRAY_GLOBAL thread_local WorkspaceScope* innermost_scope = nullptr;
}

/// Makes a workspace this thread's current one until the scope ends, which must be on the same thread.
class [[nodiscard]] WorkspaceScope {
 public:
  explicit WorkspaceScope(Workspace& workspace) : WorkspaceScope(&workspace) {}

  /// With null, memory comes from the system, as it does outside every scope.
  explicit WorkspaceScope(Workspace* workspace) : workspace_(workspace), outer_(detail::innermost_scope) {
    if (workspace != nullptr) {
      workspace->open();
      memory_ = workspace->memory_;
    }
    detail::innermost_scope = this;
    detail::current_arena = memory_;
  }
  WorkspaceScope(const WorkspaceScope&) = delete;
  WorkspaceScope& operator=(const WorkspaceScope&) = delete;

  /// Scopes may end in any order.
  ~WorkspaceScope() {
    WorkspaceScope** link = &detail::innermost_scope;
    for (; *link != this; link = &(*link)->outer_) {
      if (*link == nullptr) std::terminate();  // The thread that opened it would go on with a scope that is gone.
    }
    *link = outer_;
    if (link == &detail::innermost_scope) detail::current_arena = outer_ != nullptr ? outer_->memory_ : nullptr;
    if (memory_ != nullptr) memory_->close();
  }

 private:
  friend Workspace;
  friend Workspace* current_workspace();
  friend Workspace* parent_workspace();
  friend Workspace* find_workspace(std::string_view name);

  Workspace* workspace_;
  WorkspaceScope* outer_;
  detail::Arena* memory_ = nullptr;
};

inline Workspace::~Workspace() {
  for (WorkspaceScope* scope = detail::innermost_scope; scope != nullptr; scope = scope->outer_) {
    if (scope->workspace_ == this) scope->workspace_ = nullptr;
  }
  memory_->abandon();
}

/// The workspace of this thread's innermost scope, or null.
[[nodiscard]] inline Workspace* current_workspace() {
  return detail::innermost_scope != nullptr ? detail::innermost_scope->workspace_ : nullptr;
}

/// The workspace of the nearest scope round the current one that has another, or null.
[[nodiscard]] inline Workspace* parent_workspace() {
  const WorkspaceScope* scope = detail::innermost_scope;
  while (scope != nullptr && scope->workspace_ == current_workspace()) scope = scope->outer_;
  return scope != nullptr ? scope->workspace_ : nullptr;
}

/// The innermost workspace of that name which this thread has open, or null.
[[nodiscard]] inline Workspace* find_workspace(std::string_view name) {
  for (const WorkspaceScope* scope = detail::innermost_scope; scope != nullptr; scope = scope->outer_) {
    if (scope->workspace_ != nullptr && scope->workspace_->name() == name) return scope->workspace_;
  }
  return nullptr;
}

}  // namespace nd
