#include "assets/folder_index.hpp"

#include "core/text.hpp"

namespace gnomon {

std::string FolderIndex::spellingOf(const std::string& name, const std::filesystem::path& folder) {
    std::error_code error;
    const auto [place, fresh] = namesByFolder_.try_emplace(std::filesystem::canonical(folder, error));
    auto& names = place->second;
    if (fresh) {
        using Entries = std::filesystem::directory_iterator;
        for (Entries entry(folder, error); entry != Entries(); entry.increment(error)) {
            const std::string found = entry->path().filename().string();
            names.emplace(lowerCase(found), found);
        }
    }
    const std::string wanted = lowerCase(name);
    return names.count(wanted) == 1 ? names.find(wanted)->second : name;
}

} // namespace gnomon
