#pragma once

namespace gnomon::app {

/// Has the main thread's first allocations use huge pages. A software driver keeps its framebuffers and shadow maps
/// there, and faulting them in 4 KiB at a time is a large share of a short run. It is only advice, and may do nothing.
void preferHugePages();

} // namespace gnomon::app
