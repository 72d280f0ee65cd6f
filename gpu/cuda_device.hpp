#pragma once

#include <cuda_runtime_api.h>

#include <string>
#include <string_view>

namespace isoscope {

/// Every thread queues its work on its own stream, so a load never holds up a drag.
inline cudaStream_t cudaStream() { return cudaStreamPerThread; }

/// Throws DeviceError, saying what `action` failed, unless `status` is success.
void checkCuda(cudaError_t status, std::string_view action);
/// After a kernel launch.
inline void checkLaunch(std::string_view name) { checkCuda(cudaGetLastError(), name); }
/// Waits for this thread's stream.
void finishCuda();

/// Starts the device, and returns its name. `kernel` is any of ours, to see that the card runs it.
/// Throws DeviceError with the reason and the remedy.
std::string openCudaDevice(const void* kernel);
int multiprocessorCount();

}  // namespace isoscope
