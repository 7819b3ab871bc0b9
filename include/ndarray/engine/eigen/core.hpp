// Eigen's core, as the engines include it.
#pragma once

// First, since it silences g++ 12's warnings about its own intrinsics.
#include <ndarray/core/batch.hpp>

#include <Eigen/Core>
