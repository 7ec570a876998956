#include "vrml/library.hpp"

#include "assets/files.hpp"
#include "assets/uri.hpp"
#include "vrml/vrml1.hpp"

#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::vrml {
namespace {

/// A fault in a file that is certainly VRML. It ends the load, where a missing file does not.
class DamagedFile : public FileError {
public:
    using FileError::FileError;
};

// A syntax error would quote from a file that may be private.
[[noreturn]] void throwForeign(const std::filesystem::path& path) {
    throw FileError(path.string() + " has no #VRML header and does not parse as VRML97");
}

std::string_view withoutFragment(std::string_view url) {
    return url.substr(0, url.rfind('#'));
}

} // namespace

std::filesystem::path identityOf(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    return error ? path : real;
}

void tryUrls(const Value& urls, Document& document, std::string_view consequence,
             const std::function<void(std::string_view, const std::filesystem::path&)>& open) {
    std::string problem;
    for (const std::string& url : std::get<std::vector<std::string>>(urls.data)) {
        if (url.empty()) continue;
        try {
            open(url, urls.place.source->path);
            return;
        } catch (const LimitError&) {
            throw;
        } catch (const DamagedFile&) {
            throw;
        } catch (const FileError& error) {
            // A local file is the one that the user can put right.
            if (problem.empty() || uriScheme(url).empty()) problem = error.what();
        }
    }
    if (!problem.empty()) document.warn(urls.place, fmt::format("{}; {}", problem, consequence));
}

const ParsedFile& Library::add(Source source) {
    const Source& kept = document_.add(std::move(source));
    const Dialect dialect = dialectOf(kept.text).value_or(Dialect::vrml97);
    ParsedFile file = parse(kept, dialect, document_);
    if (dialect == Dialect::vrml1) file = {{translateVrml1(file.body.roots, document_)}};
    return files_[identityOf(kept.path)] = std::move(file);
}

const ParsedFile& Library::open(std::string_view url, const std::filesystem::path& referrer) {
    const std::filesystem::path path = resolveUri(withoutFragment(url), referrer, document_.context());
    const std::filesystem::path identity = identityOf(path);
    if (const auto found = files_.find(identity); found != files_.end()) return found->second;
    if (foreign_.contains(identity)) throwForeign(path);
    std::string text = readSceneFile(path, document_.context());
    const bool hasHeader = dialectOf(text).has_value();
    try {
        return add({path, std::move(text)});
    } catch (const LimitError&) {
        throw;
    } catch (const FileError& error) {
        if (hasHeader) throw DamagedFile(error.what());
        foreign_.insert(identity);
        throwForeign(path);
    }
}

const ParsedFile* Library::inlined(const Value& urls) {
    const auto [entry, isNew] = inlines_.try_emplace(&urls);
    const ParsedFile*& file = entry->second;
    if (isNew) {
        tryUrls(urls, document_, "the Inline is skipped",
                [&](std::string_view url, const std::filesystem::path& referrer) { file = &open(url, referrer); });
    }
    return file;
}

const NodeType* Library::definitionOf(const NodeType& declared) {
    if (!declared.urls) return &declared;
    const auto [entry, isNew] = definitions_.try_emplace(&declared);
    const NodeType*& definition = entry->second;
    if (!isNew) return definition;
    const auto find = [&](std::string_view url, const std::filesystem::path& referrer) {
        const std::string_view name = url.substr(std::min(withoutFragment(url).size() + 1, url.size()));
        for (const NodeType* type : open(url, referrer).prototypes) {
            if (type->urls || (!name.empty() && type->name != name)) continue;
            definition = type;
            return;
        }
        throw FileError(fmt::format("there is no PROTO at \"{:.200}\"", url));
    };
    tryUrls(*declared.urls, document_, fmt::format("{:.80} nodes are skipped", declared.name), find);
    return definition;
}

} // namespace gnomon::vrml
