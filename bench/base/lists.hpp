// What the whole program does with lists.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace glclbench {

bool contains(const auto& items, const auto& item) {
  return std::find(std::begin(items), std::end(items), item) != std::end(items);
}

void add_once(auto& items, const auto& item) {
  if (!contains(items, item)) items.push_back(item);
}

// What a function, or a pointer to a member, gives for each item.
auto transformed(const auto& items, const auto& convert) {
  std::vector<std::decay_t<decltype(std::invoke(convert, *std::begin(items)))>> converted;
  converted.reserve(std::size(items));
  for (const auto& item : items) converted.push_back(std::invoke(convert, item));
  return converted;
}

std::vector<std::string> names_in(const auto& table) {
  return transformed(table, [](const auto& row) { return std::string(row.name); });
}

// The row of that name, or null.
auto entry_named(const auto& table, std::string_view name) {
  const auto found = std::ranges::find_if(table, [&](const auto& row) { return row.name == name; });
  return found == std::end(table) ? nullptr : &*found;
}

std::string joined(const auto& items, std::string_view separator) {
  return fmt::format("{}", fmt::join(items, separator));
}

// A map whose keys keep the order in which they first came.
template <class Key, class Value>
class InOrder {
 public:
  Value& operator[](const Key& key) {
    const auto [place, added] = places_.try_emplace(key, entries_.size());
    if (added) entries_.emplace_back(key, Value());
    return entries_[place->second].second;
  }
  // Null if there is none.
  [[nodiscard]] const Value* find(const Key& key) const {
    const auto place = places_.find(key);
    return place == places_.end() ? nullptr : &entries_[place->second].second;
  }
  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

 private:
  std::map<Key, std::size_t> places_;
  std::vector<std::pair<Key, Value>> entries_;
};

}  // namespace glclbench
