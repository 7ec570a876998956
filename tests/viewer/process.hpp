#pragma once
#include "support/temp_folder.hpp"

#include <functional>
#include <optional>

namespace gnomon::test {

/// Asks again and again, for as long as a loaded machine might need. Returns false if the answer stays no.
bool eventually(const std::function<bool()>& holds);

/// A shell command that runs in the background, with gnomon and the demos on its path, and with no display and none
/// of gnomon's variables unless it sets them. It is ended if it outlives this.
class Process {
public:
    Process(const std::string& command, const std::filesystem::path& folder);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// The exit status; 128 and up for a signal, and -1 if it will not end.
    int wait();
    [[nodiscard]] bool running();
    /// Standard output so far.
    [[nodiscard]] std::string out() const;
    /// Standard error so far.
    [[nodiscard]] std::string err() const;
    /// Processor time so far, of all its threads.
    [[nodiscard]] double cpuSeconds() const;

private:
    TempFolder streams_;
    int id_ = 0;
    std::optional<int> status_;
};

} // namespace gnomon::test
