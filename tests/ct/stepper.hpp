// Single-steps this process on x86-64 Linux, and logs the registers before each instruction for steps.py.
#pragma once

namespace ct {

/// The log goes to the file descriptor that CT_STEP_LOG names.
void start_stepping();
void stop_stepping();

}  // namespace ct
