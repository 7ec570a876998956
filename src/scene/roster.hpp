#pragma once
#include <cstdint>
#include <list>
#include <unordered_map>
#include <vector>

namespace gnomon {

/// A set of handles in the order they joined. Joining and leaving take constant time.
template <class Handle> class Roster {
public:
    /// A member that joins again keeps its place.
    void setMember(Handle id, bool member) {
        const auto place = places_.find(id.index);
        if (member && place == places_.end()) {
            places_.emplace(id.index, members_.insert(members_.end(), id));
        } else if (!member && place != places_.end()) {
            members_.erase(place->second);
            places_.erase(place);
        }
    }

    [[nodiscard]] auto begin() const { return members_.begin(); }
    [[nodiscard]] auto end() const { return members_.end(); }
    /// Null when there is none.
    [[nodiscard]] Handle first() const { return members_.empty() ? Handle{} : members_.front(); }
    [[nodiscard]] std::vector<Handle> list() const { return {begin(), end()}; }

private:
    std::list<Handle> members_;
    std::unordered_map<std::uint32_t, typename std::list<Handle>::iterator> places_;
};

} // namespace gnomon
