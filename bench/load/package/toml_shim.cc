#include "load/package/toml_shim.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <sstream>
#include <string>
#include <vector>

#include <toml++/toml.h>

namespace {

TomlType type_of(const toml::node &node) {
  switch (node.type()) {
  case toml::node_type::table:
    return TOML_TYPE_TABLE;
  case toml::node_type::array:
    return TOML_TYPE_ARRAY;
  case toml::node_type::string:
    return TOML_TYPE_STRING;
  case toml::node_type::integer:
    return TOML_TYPE_INTEGER;
  case toml::node_type::floating_point:
    return TOML_TYPE_FLOAT;
  case toml::node_type::boolean:
    return TOML_TYPE_BOOLEAN;
  default:
    return TOML_TYPE_DATE;
  }
}

// The fewest digits that give the number back: 1e-09, 0.25, 3.0.
std::string spell_float(double number) {
  if (std::isnan(number)) {
    return "nan";
  }
  const double size = std::abs(number);
  const bool is_fixed = size == 0 || (size >= 1e-4 && size < 1e16);
  const auto format = is_fixed ? std::chars_format::fixed : std::chars_format::scientific;
  std::array<char, 32> digits{};
  const std::string text(digits.data(),
                         std::to_chars(digits.begin(), digits.end(), number, format).ptr);
  return is_fixed && text.find('.') == std::string::npos ? text + ".0" : text;
}

std::string spell(const toml::node &node) {
  if (const auto *string = node.as_string()) {
    return string->get();
  }
  if (const auto *integer = node.as_integer()) {
    return std::to_string(integer->get());
  }
  if (const auto *real = node.as_floating_point()) {
    return spell_float(real->get());
  }
  std::ostringstream text;
  text << toml::node_view(node);
  return text.str();
}

struct Item {
  const char *key;
  const toml::node *node;
};

// toml++ keeps a table in the order of its keys.
std::vector<Item> items_of(const toml::node &node) {
  std::vector<Item> items;
  if (const auto *table = node.as_table()) {
    for (const auto &[key, value] : *table) {
      items.push_back({key.data(), &value});
    }
    std::stable_sort(items.begin(), items.end(), [](const Item &left, const Item &right) {
      return left.node->source().begin < right.node->source().begin;
    });
  } else if (const auto *array = node.as_array()) {
    for (const toml::node &value : *array) {
      items.push_back({nullptr, &value});
    }
  }
  return items;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the visitor asks for.
void visit_items(const toml::node &node, TomlVisitor visitor, void *parent) {
  for (const Item &item : items_of(node)) {
    const bool is_value = item.node->is_value();
    const std::string text = is_value ? spell(*item.node) : "";
    const TomlValue value = {type_of(*item.node), item.key, is_value ? text.c_str() : nullptr,
                             item.node->source().begin.line};
    if (void *const own = visitor.visit(parent, &value)) {
      visit_items(*item.node, visitor, own);
    }
  }
}

} // namespace

void toml_walk(const char *text, TomlVisitor visitor, void *top) {
  try {
    visit_items(toml::parse(std::string_view(text)), visitor, top);
  } catch (const toml::parse_error &error) {
    visitor.refuse(top, error.source().begin.line, error.what());
  }
}
