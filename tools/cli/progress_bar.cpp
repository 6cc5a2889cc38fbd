#include "progress_bar.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "terminal.hpp"

namespace heaplab_cli {
namespace {

constexpr std::chrono::milliseconds first_draw_delay{400};
constexpr std::chrono::milliseconds redraw_interval{100};
constexpr int cells = 30;

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void draw(double fraction) {
  std::array<char, cells + 1> filled{};
  std::fill_n(filled.begin(), static_cast<int>(fraction * cells), '#');
  std::array<char, 80> line{};
  std::snprintf(line.data(), line.size(), "%3d%% [%-*s] Ctrl-C stops",
                static_cast<int>(fraction * 100), cells, filled.data());
  // A line that wrapped could not be redrawn in place.
  std::fprintf(stderr, "\r%.*s\x1b[K", terminal_columns() - 1, line.data());
}

}  // namespace

ProgressBar::ProgressBar()
    : on_terminal_(is_capable_terminal(STDERR_FILENO)),
      next_draw_(Clock::now() + first_draw_delay) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::update(std::uint64_t done, std::uint64_t total) noexcept {
  if (!on_terminal_) return;
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + redraw_interval;
  drawn_ = true;
  draw(total == 0 ? 0 : static_cast<double>(std::min(done, total)) / static_cast<double>(total));
}

}  // namespace heaplab_cli
