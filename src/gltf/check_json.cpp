#include "gltf/check_json.hpp"

#include "gltf/faults.hpp"
#include "gltf/schema.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <deque>
#include <limits>
#include <nlohmann/json.hpp>

namespace gnomon::gltf {
namespace {

// Small enough that the tree which tinygltf builds from a piece stays in the cache.
constexpr std::size_t kPieceBytes = std::size_t(1) << 16U;

std::string_view expectation(Kind kind) {
    switch (kind) {
    case Kind::object: return "an object";
    case Kind::list: return "a list";
    case Kind::index: return "an index";
    case Kind::integer: return "a whole number from 0 to 4294967295";
    case Kind::number: return "a number that fits a float";
    case Kind::boolean: return "true or false";
    default: return "a string";
    }
}

bool isAmong(std::string_view choices, std::string_view word) {
    for (std::size_t start = 0; start < choices.size();) {
        const std::size_t end = std::min(choices.find(',', start), choices.size());
        if (choices.substr(start, end - start) == word) return true;
        start = end + 2;
    }
    return false;
}

void appendQuoted(std::string& out, std::string_view text) {
    out += '"';
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || letter == '"' || letter == '\\') {
            out += fmt::format("\\u{:04x}", byte);
        } else {
            out += letter;
        }
    }
    out += '"';
}

// With a point or an exponent, so that tinygltf does not squeeze it into an int.
void appendReal(std::string& out, double value) {
    std::array<char, 32> digits{};
    const std::string_view text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
    out += text;
    if (text.find_first_of(".e") == std::string_view::npos) out += ".0";
}

void appendComma(std::string& out) {
    if (!out.empty() && out.back() != '{' && out.back() != '[') out += ',';
}

std::string& appendKey(std::string& out, std::string_view key) {
    appendComma(out);
    appendQuoted(out, key);
    return out += ':';
}

/// Takes nlohmann's SAX events, and copies what passes the schema.
class Checker final : public nlohmann::json::json_sax_t {
public:
    explicit Checker(LoadContext& context) : context_(context) {}

    CheckedJson finish() {
        for (const Tally& tally : tallies_) {
            // The only index at the top is `scene`, which some exporters write even when they have no scenes.
            if (tally.needed <= tally.count || (tally.count == 0 && tally.neededBy.size() == 1)) continue;
            const auto step = [](const Step& from) { return from; };
            fail("{}: index {} is out of range; the file has {} of them", spelled(tally.neededBy, step),
                 tally.needed - 1, tally.count);
        }
        result_.pieces.push_back(std::move(piece_));
        return std::move(result_);
    }

    bool null() override {
        // Exporters write null for a member they mean to leave out. In a list it would shift what follows.
        const Rule* rule = next();
        if (rule != nullptr && (rule->key == "#" || open_.empty())) mismatch(*rule, "null");
        return true;
    }
    bool boolean(bool value) override {
        if (const Rule* rule = next(); rule != nullptr) writeBoolean(*rule, value);
        return true;
    }
    bool number_integer(number_integer_t value) override { return number(double(value)); }
    bool number_unsigned(number_unsigned_t value) override { return number(double(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return number(value); }
    bool string(string_t& value) override {
        if (const Rule* rule = next(); rule != nullptr) writeText(*rule, value);
        return true;
    }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
    bool start_array(std::size_t /*size*/) override { return open(Kind::list); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override {
        if (skipped_ == 0) open_.back().step.key = name;
        return true;
    }
    bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::string_view what = error.what();
        fail("{}: not valid JSON:{:.200}", path(), what.substr(what.find(']') + 1));
    }

private:
    /// Which member or entry of a container is being read.
    struct Step {
        std::string key{};
        std::size_t entries = 0;
    };
    /// An object or list that has not ended yet.
    struct Open {
        const Rule* rule;
        bool list;
        std::string* out;
        Step step{};
        std::uint64_t seen = 0; ///< A bit for each of the rule's children.
        std::string aside{};
    };
    /// For the entries of one list: how many there are, and the highest index into them.
    struct Tally {
        std::uint64_t count = 0;
        std::uint64_t needed = 0;
        std::vector<Step> neededBy{};
    };

    static std::string spelled(const auto& levels, auto stepOf) {
        std::string text;
        for (const auto& level : levels) {
            const Step step = stepOf(level);
            if (step.entries > 0) text += fmt::format("[{}]", step.entries - 1);
            if (!step.key.empty()) text += fmt::format("{}{:.80}", text.empty() ? "" : ".", step.key);
        }
        return text.empty() ? "the document" : text;
    }

    [[nodiscard]] std::string path() const {
        return spelled(open_, [](const Open& level) { return level.step; });
    }

    void mismatch(const Rule& rule, std::string_view found) const {
        if (rule.kind == Kind::anything) return;
        const bool oldLayout = open_.size() == 1 && rule.kind == Kind::list && found == expectation(Kind::object);
        fail("{}: expected {}{}, found {:.80}{}", path(), rule.choices.empty() ? expectation(rule.kind) : "one of ",
             rule.choices, found, oldLayout ? ", as in glTF 1.0; only glTF 2.0 is supported" : "");
    }

    /// The rule for the value that begins now, or null if it is to be passed over.
    const Rule* next() {
        if (skipped_ > 0) return nullptr;
        if (open_.empty()) return rules_.data();
        Open& owner = open_.back();
        if (owner.list) ++owner.step.entries;
        const std::vector<std::size_t>& children = owner.rule->children;
        for (child_ = 0; child_ < children.size(); ++child_) {
            const Rule& rule = rules_[children[child_]];
            if (!owner.list && rule.key != owner.step.key && rule.key != "*") continue;
            if (rule.limit) context_.check(*rule.limit, ++tallies_[children[child_]].count * rule.weight);
            return &rule;
        }
        return nullptr;
    }

    /// Where the value of the last `next` goes.
    std::string& begin(const Rule& rule) {
        if (open_.empty()) return piece_;
        Open& owner = open_.back();
        if (owner.list) {
            appendComma(*owner.out);
            return *owner.out;
        }
        const std::uint64_t bit = std::uint64_t(1) << child_;
        // Only the last would be read, while indices were checked against both.
        if ((owner.seen & bit) != 0 && !rule.children.empty()) fail("{}: appears twice", path());
        owner.seen |= bit;
        return appendKey(rule.aside ? owner.aside : *owner.out, owner.step.key);
    }

    void writeBoolean(const Rule& rule, bool value) {
        const std::string_view text = value ? "true" : "false";
        if (rule.kind != Kind::boolean && rule.kind != Kind::anything) mismatch(rule, text);
        begin(rule) += text;
    }

    void writeText(const Rule& rule, std::string& value) {
        if (rule.kind == Kind::uri) {
            begin(rule) += std::to_string(result_.uris.size());
            result_.uris.push_back(value);
            return;
        }
        const bool allowed = rule.choices.empty() || isAmong(rule.choices, value);
        if ((rule.kind != Kind::text && rule.kind != Kind::anything) || !allowed)
            mismatch(rule, fmt::format("\"{:.60}\"", value));
        appendQuoted(begin(rule), value);
    }

    bool number(double value) {
        const Rule* rule = next();
        if (rule == nullptr) return true;
        const bool real = rule->kind == Kind::number && std::abs(value) <= std::numeric_limits<float>::max();
        const bool saysNone = rule->kind == Kind::index && value == -1.0 && rule->key != "#" && !rule->required;
        if (real || rule->kind == Kind::anything) {
            appendReal(begin(*rule), value);
        } else if (rule->kind == Kind::boolean && (value == 0.0 || value == 1.0)) {
            writeBoolean(*rule, value == 1.0);
        } else if (!saysNone) {
            writeInteger(*rule, value);
        }
        return true;
    }

    void writeInteger(const Rule& rule, double value) {
        const bool whole = value >= 0.0 && value <= std::numeric_limits<std::uint32_t>::max() &&
                           value == std::floor(value) && (rule.kind == Kind::integer || rule.kind == Kind::index);
        const std::string text = whole ? std::to_string(std::uint32_t(value)) : fmt::to_string(value);
        if (!whole || (!rule.choices.empty() && !isAmong(rule.choices, text))) mismatch(rule, text);
        if (Tally& tally = tallies_[rule.target]; rule.kind == Kind::index && std::uint64_t(value) >= tally.needed) {
            tally.needed = std::uint64_t(value) + 1;
            tally.neededBy.resize(open_.size());
            std::ranges::transform(open_, tally.neededBy.begin(), &Open::step);
        }
        begin(rule) += text;
    }

    [[nodiscard]] Kind containerOf(const Rule& rule) const {
        if (rule.kind != Kind::anything || rule.children.empty()) return rule.kind;
        return rules_[rule.children.front()].key == "#" ? Kind::list : Kind::object;
    }

    bool open(Kind kind) {
        const Rule* rule = next();
        context_.check(Limit::nesting, open_.size() + skipped_ + 1);
        if (rule == nullptr || containerOf(*rule) != kind) {
            if (rule != nullptr) mismatch(*rule, expectation(kind));
            ++skipped_;
            return true;
        }
        std::string& out = begin(*rule);
        out += kind == Kind::list ? '[' : '{';
        open_.push_back({.rule = rule, .list = kind == Kind::list, .out = &out});
        return true;
    }

    bool close() {
        if (skipped_ > 0) {
            --skipped_;
            return true;
        }
        Open ended = std::move(open_.back());
        open_.pop_back();
        if (ended.rule->length != 0 && ended.step.entries != ended.rule->length) {
            fail("{}: expected {} numbers, found {}", path(), ended.rule->length, ended.step.entries);
        }
        if (!ended.list) completeObject(ended);
        *ended.out += ended.list ? ']' : '}';
        if (open_.size() == 2 && open_.back().list && ended.out == &piece_ && piece_.size() > kPieceBytes) cutPiece();
        return true;
    }

    void cutPiece() {
        result_.pieces.push_back(piece_ + "]}");
        piece_.assign(1, '{');
        appendKey(piece_, open_.front().step.key) += '[';
    }

    void completeObject(Open& object) const {
        const std::vector<std::size_t>& children = object.rule->children;
        for (std::size_t i = 0; i < children.size(); ++i) {
            if (((object.seen >> i) & 1U) != 0) continue;
            const Rule& rule = rules_[children[i]];
            if (rule.required) fail("{}: \"{}\" is missing", path(), rule.key);
            if (!rule.fallback.empty()) appendKey(*object.out, rule.key) += rule.fallback;
        }
        if (!object.aside.empty()) appendKey(*object.out, "extras") += '{' + object.aside + '}';
    }

    LoadContext& context_;
    const std::vector<Rule>& rules_ = schema();
    std::vector<Tally> tallies_{rules_.size()};
    std::deque<Open> open_;   // A deque, because inner levels point at an outer one's `aside`.
    std::size_t skipped_ = 0; // Levels inside a value that is being passed over.
    std::size_t child_ = 0;   // Which of its owner's children the last `next` found.
    std::string piece_;
    CheckedJson result_;
};

} // namespace

CheckedJson checkJson(std::string_view json, LoadContext& context) {
    Checker checker(context);
    nlohmann::json::sax_parse(json.data(), json.data() + json.size(), &checker);
    return checker.finish();
}

} // namespace gnomon::gltf
