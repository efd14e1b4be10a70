#include "helio/script/detail/rewriter.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

namespace helio::lua {
namespace {

using enum Token::Sort;

constexpr std::string_view prologue = "local _helio_write, _helio_power, _helio_length = ...; ";

/// Follows the grammar in section 9 of Lua's manual. Lua has accepted the source already, so
/// nothing is checked here, and the depth of the recursion is within Lua's own limit.
class Rewriter {
 public:
  explicit Rewriter(std::string_view source) : source_(source), tokens_(tokenize(source)) {}

  Result<Rewritten> run(const ExpandFolder& expand_folder) {
    block();
    if (error_) {
      return Failure(*error_);
    }
    for (const auto& [by, literal] : references_) {
      if (by == NamedBy::Folder) {
        replace(literal, HELIO_TRY(expand_folder(literal)));
      }
    }
    std::ranges::stable_sort(edits_, {}, &Edit::at);
    std::string result(prologue);
    const char* copied = source_.data();
    for (const Edit& edit : edits_) {
      result.append(copied, edit.at).append(edit.inserted);
      copied = edit.at + edit.removed;
    }
    result.append(copied, std::to_address(source_.end()));
    return Rewritten{std::move(result), std::move(references_)};
  }

 private:
  static constexpr int global = -1;

  struct Variable {
    std::string_view name;
    int depth;  ///< Of the function that declares it, or `global`.
  };

  struct Edit {
    const char* at;
    std::size_t removed;
    std::string inserted;
  };

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  const Token& take() { return tokens_[next_++]; }
  [[nodiscard]] bool at(std::initializer_list<std::string_view> words) const {
    return std::ranges::contains(words, peek().text);
  }
  bool accept(std::string_view word) {
    const bool found = peek().text == word;
    next_ += found ? 1 : 0;
    return found;
  }

  void insert_before(const Token& token, std::string added) {
    edits_.push_back({std::to_address(token.text.begin()), 0, std::move(added)});
  }
  void replace(const Token& token, std::string added) {
    edits_.push_back({std::to_address(token.text.begin()), token.text.size(), std::move(added)});
  }
  void append(std::string added) {
    edits_.push_back({std::to_address(tokens_[next_ - 1].text.end()), 0, std::move(added)});
  }

  [[nodiscard]] int depth_of(std::string_view name) const {
    const auto found = std::ranges::find_last(scope_, name, &Variable::name);
    return found.empty() ? global : found.front().depth;
  }

  void statements() {
    while (!at({"", "end", "else", "elseif", "until"})) {
      statement();
    }
  }

  void block(std::span<const Variable> variables = {}) {
    const std::size_t outer = scope_.size();
    scope_.append_range(variables);
    statements();
    if (accept("until")) {
      expression();
    }
    scope_.resize(outer);
  }

  void statement() {
    const Token& first = peek();
    const std::string_view second = peek(1).text;
    if (accept("if")) {
      branches();
    } else if (accept("while")) {
      expression();  // Its `do … end` follows as a statement.
    } else if (accept("do")) {
      block();
      take();
    } else if (accept("repeat")) {
      block();
    } else if (accept("for")) {
      loop();
    } else if (accept("function")) {
      function_statement(first);
    } else if (accept("local")) {
      declaration(depth_);
    } else if (first.text == "global" &&
               (peek(1).sort == Name || second == "<" || second == "*" || second == "function")) {
      take();
      declaration(global);
    } else if (accept("return")) {
      if (!at({"", "end", "else", "elseif", "until", ";"})) {
        expressions();
      }
    } else if (at({"::", "goto"})) {
      next_ += first.text == "::" ? 3 : 2;
    } else if (!accept(";") && !accept("break")) {
      assignment_or_call();
    }
  }

  void branches() {
    do {
      expression();
      take();
      block();
    } while (accept("elseif"));
    if (accept("else")) {
      block();
    }
    take();
  }

  void loop() {
    const std::vector<Variable> variables = names(depth_);
    take();
    expressions();
    take();
    block(variables);
    take();
  }

  void function_statement(const Token& first) {
    const Token& name = take();
    if (at({"("})) {
      guard_write(first, name.text);
    }
    bool method = false;
    while (!at({"("})) {
      method |= take().text == ":";
    }
    function_body(method);
  }

  void function_body(bool method) {
    ++depth_;
    std::vector<Variable> parameters;
    if (method) {
      parameters.push_back({"self", depth_});
    }
    while (!accept(")")) {
      if (const Token& token = take(); token.sort == Name) {
        parameters.push_back({token.text, depth_});
      }
    }
    block(parameters);
    take();
    --depth_;
  }

  void skip_attribute() { next_ += at({"<"}) ? 3 : 0; }

  std::vector<Variable> names(int depth) {
    std::vector<Variable> variables;
    skip_attribute();
    do {
      variables.push_back({take().text, depth});
      skip_attribute();
    } while (accept(","));
    return variables;
  }

  void declaration(int depth) {
    if (accept("function")) {
      scope_.push_back({take().text, depth});
      function_body(false);
      return;
    }
    const std::vector<Variable> variables = names(depth);
    if (accept("=")) {
      expressions();
    }
    scope_.append_range(variables);
  }

  void assignment_or_call() {
    const Token& first = peek();
    do {
      if (peek(1).text == "," || peek(1).text == "=") {
        guard_write(first, peek().text);
      }
      suffixed();
    } while (accept(","));
    if (accept("=")) {
      expressions();
    }
  }

  void guard_write(const Token& statement_start, std::string_view name) {
    if (const int depth = depth_of(name); depth != global && depth != depth_) {
      insert_before(statement_start, text(" _helio_write(\"{}\"); ", name));
    }
  }

  void expressions() {
    do {
      expression();
    } while (accept(","));
  }

  /// `^` and the unary operators bind tighter than all the rest, whose order is of no interest.
  void expression() {
    operand();
    while (at({"+",  "-",  "*", "/", "//", "%",  "..", "&",  "|",   "~",
               "<<", ">>", "<", ">", "<=", ">=", "==", "~=", "and", "or"})) {
      take();
      operand();
    }
  }

  void operand() {
    const Token& first = peek();
    if (accept("#")) {
      replace(first, " _helio_length(");
      const std::size_t start = next_;
      operand();
      append(text(", \"{}\")", dotted_name(start)));
    } else if (accept("not") || accept("-") || accept("~")) {
      operand();
    } else {
      simple();
      if (at({"^"})) {
        power(first);
      }
    }
  }

  void power(const Token& base) {
    const Token& caret = take();
    if (peek().text == "2" && peek(1).text != "^") {
      take();  // Lua squares by multiplying.
      return;
    }
    insert_before(base, " _helio_power(");
    replace(caret, ",");
    operand();
    append(")");
  }

  /// The tokens from `start` to here if they are like `a.b.c`, otherwise nothing.
  [[nodiscard]] std::string dotted_name(std::size_t start) const {
    std::string name;
    for (const Token& token : std::span(tokens_).subspan(start, next_ - start)) {
      if (token.sort != Name && token.text != ".") {
        return {};
      }
      name += token.text;
    }
    return name;
  }

  void simple() {
    if (accept("function")) {
      function_body(false);
    } else if (accept("{")) {
      table();
    } else if (peek().sort == Name || at({"("})) {
      suffixed();
    } else {
      take();
    }
  }

  void table() {
    while (!accept("}")) {
      if (accept("[")) {
        expression();
        next_ += 2;
      } else if (peek(1).text == "=") {
        next_ += 2;
      }
      expression();
      next_ += at({",", ";"}) ? 1 : 0;
    }
  }

  void suffixed() {
    if (accept("(")) {
      expression();
      take();
    } else {
      variable(take());
    }
    while (suffix()) {
    }
  }

  bool suffix() {
    if (accept(".") || accept(":") || peek().sort == String) {
      take();
    } else if (accept("{")) {
      table();
    } else if (accept("[") || accept("(")) {
      if (!at({")"})) {
        expressions();
      }
      take();
    } else {
      return false;
    }
    return true;
  }

  void variable(const Token& name) {
    if (name.text == "_ENV" || name.text == "_G") {
      refuse_detour(name);
    }
    if (depth_of(name.text) != global) {
      return;
    }
    const std::string_view field = at({"."}) ? peek(1).text : "";
    if (name.text == "assets" && (field == "lazy" || field == "folder")) {
      next_ += 2;
      file_reference(field == "lazy" ? NamedBy::Lazy : NamedBy::Folder, text("assets.{}", field),
                     name.place);
    } else if (name.text == "assets" && field.empty()) {
      refuse(name.place,
             "write `assets` only as in assets.lazy(\"assets/…\"): under another name, "
             "the cook cannot find the files");
    } else if (name.text == "asset" || name.text == "require") {
      file_reference(name.text == "asset" ? NamedBy::Asset : NamedBy::Require, name.text,
                     name.place);
    }
  }

  /// `_ENV.require` and `_G["assets"]` would name files behind the cook's back.
  void refuse_detour(const Token& table) {
    std::string_view key = at({".", "["}) ? peek(1).text : "";
    if (peek(1).sort == String && key.size() > 2) {
      key = key.substr(1, key.size() - 2);
    }
    if (key == "asset" || key == "assets" || key == "require") {
      refuse(table.place,
             text("write `{}` without `{}`, so that the cook can find the files", key, table.text));
    }
  }

  void refuse(Place place, std::string message) {
    if (!error_) {
      error_ = {{}, place, std::move(message)};
    }
  }

  void file_reference(NamedBy by, std::string_view function, Place place) {
    const Token& literal = at({"("}) && peek(2).text == ")" ? peek(1) : peek();
    if (literal.sort == String) {
      references_.push_back({by, literal});
    } else {
      refuse(place,
             text("`{0}` takes one literal path, as in {0}(\"assets/…\"), so that the cook can "
                  "find the {1}",
                  function, by == NamedBy::Folder ? "folder" : "file"));
    }
  }

  std::string_view source_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::vector<Variable> scope_ = {{"_ENV", 0}};
  int depth_ = 0;
  std::vector<Edit> edits_;
  std::vector<FileReference> references_;
  std::optional<Error> error_;
};

}  // namespace

Result<Rewritten> rewrite(std::string_view source, const ExpandFolder& expand_folder) {
  return Rewriter(source).run(expand_folder);
}

std::string module_path(std::string_view name) {
  std::string path(name);
  if (path.ends_with(".lua")) {
    return path;
  }
  if (!path.contains('/')) {
    std::ranges::replace(path, '.', '/');
  }
  return path + ".lua";
}

}  // namespace helio::lua
