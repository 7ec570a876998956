#pragma once
#include <gnomon/settings_table.hpp>

/// How each type of field is read and printed. The table adds the names.
namespace gnomon::setting {

/// The numbers that a field takes.
struct Range {
    double min = 0.0;
    double max = 0.0;
    bool zeroIsAuto = false;
};

Setting toggle(bool Settings::* field);
Setting number(int Settings::* field, const Range& range);
Setting number(float Settings::* field, const Range& range);
Setting powerOfTwo(int Settings::* field, int min, int max);
Setting environment();
Setting background();

/// One of `names`, by index. Where they include "on" and "off", every spelling of a boolean serves.
Setting indexed(const std::vector<std::string>& names, const std::function<int(const Settings&)>& get,
                const std::function<void(Settings&, int)>& set);

/// `names` are in the enumeration's order.
template <class Enum> Setting choice(Enum Settings::* field, const std::vector<std::string>& names) {
    return indexed(
        names, [field](const Settings& settings) { return static_cast<int>(settings.*field); },
        [field](Settings& settings, int index) { settings.*field = static_cast<Enum>(index); });
}

} // namespace gnomon::setting
