// In JSON, a std::optional is its value or null.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  template <typename Document>
  static void to_json(Document& out, const std::optional<Value>& value) {
    if (value) out = *value;
  }
  static void from_json(const json& in, std::optional<Value>& value) {
    if (!in.is_null()) value = in.get<Value>();
  }
};
