// Another name for ordered.hpp.
#pragma once

#include <ndarray/ops/ordered.hpp>
