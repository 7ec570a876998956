#pragma once
#include <stdexcept>

namespace gnomon {

/// Base of everything the library throws. `what()` is one sentence that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The call was wrong: a stale handle, a value out of range, an unknown name.
class UsageError : public Error {
public:
    using Error::Error;
};

/// A file could not be read, understood or written.
class FileError : public Error {
public:
    using Error::Error;
};

/// An input is past one of the `Limits`. The message names the limit.
class LimitError : public FileError {
public:
    using FileError::FileError;
};

/// There is no usable OpenGL driver, or it ran out of memory.
class DeviceError : public Error {
public:
    using Error::Error;
};

} // namespace gnomon
