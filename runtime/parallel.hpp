#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "runtime/control.hpp"

namespace tsat::runtime {

/// How many cores this thread is allowed to run on.
unsigned usable_cores();

/// How many threads to spend on `items` small steps of work: one, unless more repay their start.
std::size_t threads_for(std::size_t items, const Control& control);

/// One of `parts` nearly equal stretches of `items`.
template <typename Item>
std::span<Item> share_of(std::span<Item> items, std::size_t part, std::size_t parts) {
  return items.first(items.size() * (part + 1) / parts).subspan(items.size() * part / parts);
}

/// Calls `task(0)` to `task(tasks - 1)` on up to `threads` threads. This one takes the first.
void run_in_parallel(std::size_t tasks, std::size_t threads,
                     const std::function<void(std::size_t)>& task);

}  // namespace tsat::runtime
