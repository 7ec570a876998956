#include "app/viewer/notices.hpp"

#include <algorithm>
#include <utility>

namespace gnomon::app {

void Notices::post(Severity severity, std::string_view message) {
    constexpr std::size_t kMostShown = 4;
    log_(severity, message);
    const std::string text = printable(message);
    std::erase_if(shown_, [&](const Notice& old) { return old.severity == Severity::info || old.text == text; });
    shown_.push_back({severity, text, std::chrono::steady_clock::now()});
    if (shown_.size() > kMostShown) shown_.pop_front();
    changed_ = true;
}

bool Notices::clear() {
    const bool any = std::ranges::any_of(shown_, [](const Notice& each) { return each.severity != Severity::info; });
    shown_.clear();
    changed_ = true;
    return any;
}

bool Notices::update() {
    const auto now = std::chrono::steady_clock::now();
    const auto expired = [now](const Notice& notice) {
        const std::chrono::seconds life(notice.severity == Severity::info ? 3 : 10);
        return notice.severity != Severity::error && now - notice.posted > life;
    };
    const bool dropped = std::erase_if(shown_, expired) > 0;
    return std::exchange(changed_, false) || dropped;
}

} // namespace gnomon::app
