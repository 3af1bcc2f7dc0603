// The grammar of `.tsat`. Every token swallows the gap after it, and the first token of a form
// decides it, so nothing that has added to the tree is ever backtracked over.
#pragma once

#include "grammar/tsat/combinators.hpp"

namespace tsat::grammar::rules {

using peg::at, peg::not_at, peg::one, peg::opt, peg::plus, peg::seq, peg::sor, peg::star,
    peg::string;

// clang-format off

struct And    : Keyword<Reserved("and")> {};
struct Else   : Keyword<Reserved("else")> {};
struct Enum   : Keyword<Reserved("enum")> {};
struct False  : Keyword<Reserved("false")> {};
struct For    : Keyword<Reserved("for")> {};
struct If     : Keyword<Reserved("if")> {};
struct In     : Keyword<Reserved("in")> {};
struct Let    : Keyword<Reserved("let")> {};
struct Not    : Keyword<Reserved("not")> {};
struct Null   : Keyword<Reserved("null")> {};
struct Or     : Keyword<Reserved("or")> {};
struct Param  : Keyword<Reserved("param")> {};
struct Prefer : Keyword<Reserved("prefer")> {};
struct True   : Keyword<Reserved("true")> {};
struct Var    : Keyword<Reserved("var")> {};
struct Xor    : Keyword<Reserved("xor")> {};

struct Comma  : Leading<one<','>> {};
struct Equals : Leading<one<'='>, not_at<one<'=', '>'>>> {};

struct Expression;
struct Required : Expect<Expected::expression, Expression> {};

// Names and constants

struct NameCharacters : plus<peg::not_one<'`', '\n', '\r'>> {};
struct Backticked : Leaf<&TreeBuilder::add_backticked_name, one<'`'>, Expect<Expected::backtick, NameCharacters, one<'`'>>> {};
struct Name       : Token<sor<Leaf<&TreeBuilder::add_name, UnreservedWord>, Backticked>> {};
struct NewName    : Expect<Expected::name, Name> {};
struct FieldName  : Token<sor<Leaf<&TreeBuilder::add_name, Word>, Backticked>> {};
struct Number     : Token<Leaf<&TreeBuilder::add_number, Digits>> {};

struct Surrogate     : seq<one<'d', 'D'>, peg::ranges<'8', '9', 'a', 'f', 'A', 'F'>> {};
struct HighSurrogate : seq<one<'d', 'D'>, one<'8', '9', 'a', 'b', 'A', 'B'>, peg::rep<2, peg::xdigit>> {};
struct LowSurrogate  : seq<one<'d', 'D'>, peg::ranges<'c', 'f', 'C', 'F'>, peg::rep<2, peg::xdigit>> {};
struct CodePoint     : sor<seq<HighSurrogate, string<'\\', 'u'>, LowSurrogate>,
                           seq<not_at<Surrogate>, peg::rep<4, peg::xdigit>>> {};
struct Escape        : seq<one<'\\'>, sor<one<'"', '\\', '/', 'b', 'f', 'n', 'r', 't'>, seq<one<'u'>, CodePoint>>> {};
struct Characters    : plus<sor<peg::not_one<'"', '\\', '{', '}', '\n', '\r'>, Escape, peg::two<'{'>, peg::two<'}'>>> {};
struct Text          : Leaf<&TreeBuilder::add_text, Characters> {};
struct String        : Make<Kind::string, one<'"'>, star<sor<Text, Enclosed<'{', '}', Required>>>,
                            Expect<Expected::quote, Token<one<'"'>>>> {};

// The header of a `for`

struct Target;
struct Pattern : Make<Kind::pattern, Bracketed<'[', ']', peg::list<Target, Comma>>> {};
struct Target  : sor<Pattern, NewName> {};
struct Binding : Make<Kind::binding, Target, Expect<Expected::in, Leading<In>>, Required> {};
struct Header  : Make<Kind::header, Token<For>, Nested<peg::list<Binding, Comma>, opt<Token<If>, Required>>> {};

// Expressions, from the tightest

struct MoreItems   : star<Comma, sor<at<one<')', ']'>>, Required>> {};
struct Argument    : Extend<Kind::comprehension, Expression, Header> {};
struct NameOrCall  : Extend<Kind::call, Name, Bracketed<'(', ')', opt<Argument, MoreItems>>> {};
struct Braced      : Expect<Expected::brace, Bracketed<'{', '}', Required>> {};
struct ElseWord    : seq<Lines, Token<Else>> {};
struct Conditional : Make<Kind::conditional, Token<If>, Nested<Required>, Braced,
                          star<ElseWord, Token<If>, Nested<Required>, Braced>,
                          Expect<Expected::else_value, ElseWord>, Braced> {};
struct Field       : seq<Required, Expect<Expected::colon, Token<one<':'>>>, Required> {};
struct Object      : Make<Kind::object, Bracketed<'{', '}', opt<not_at<one<'}'>>, Field, star<Comma, sor<at<one<'}'>>, Field>>>>> {};
struct Primary     : sor<NameOrCall, Number, Make<Kind::group, Bracketed<'(', ')', Required>>, String,
                         ListOrComprehension<Expression, Header, MoreItems>, Object, Conditional,
                         Make<Kind::truth, Token<True>>, Make<Kind::falsehood, Token<False>>,
                         Make<Kind::null, Token<Null>>> {};

struct Subscript : Make<Kind::subscript, Bracketed<'[', ']', Required, MoreItems>> {};
struct Member    : Make<Kind::member, one<'.'>, not_at<sor<one<'.'>, peg::digit>>, Gap, Expect<Expected::name, FieldName>> {};
struct Access    : Extend<Kind::access, Primary, plus<sor<Subscript, Member>>> {};

struct Unary;
struct Prefixed : Nested<Expect<Expected::operand, Unary>> {};
struct Dash     : seq<one<'-'>, not_at<one<'>'>>> {};
struct Unary    : sor<Access,
                      Make<Kind::negation, Token<sor<seq<one<'!'>, not_at<one<'='>>>, Not>>, Prefixed>,
                      Make<Kind::minus, Token<Dash>, Prefixed>> {};

// What follows a spelling keeps other notations, such as `//` and `<=>`, for the error to name.
struct AnyOperator : seq<not_at<one<'\n', ',', ')', ']'>>, sor<
    Infix<Kind::product,     Operator::times,     one<'*'>, not_at<one<'*'>>>,
    Infix<Kind::product,     Operator::divide,    one<'/'>, not_at<one<'/', '\\', '*', '='>>>,
    Infix<Kind::product,     Operator::remainder, one<'%'>>,
    Infix<Kind::sum,         Operator::plus,      one<'+'>>,
    Infix<Kind::sum,         Operator::minus,     Dash, not_at<string<'-', '>'>>>,
    Infix<Kind::range,       Operator::other,     peg::two<'.'>, not_at<one<'.'>>>,
    Infix<Kind::comparison,  Operator::equal,     peg::two<'='>, not_at<one<'=', '>'>>>,
    Infix<Kind::comparison,  Operator::unequal,   string<'!', '='>, not_at<one<'='>>>,
    Infix<Kind::comparison,  Operator::at_most,   string<'<', '='>, not_at<one<'>', '='>>>,
    Infix<Kind::comparison,  Operator::at_least,  string<'>', '='>>,
    Infix<Kind::comparison,  Operator::less,      one<'<'>, not_at<sor<one<'=', '>'>, seq<plus<one<'-'>>, one<'>', ' '>>>>>,
    Infix<Kind::comparison,  Operator::greater,   one<'>'>>,
    Infix<Kind::comparison,  Operator::in,        In>,
    Infix<Kind::comparison,  Operator::not_in,    Not, Blanks, In>,
    Infix<Kind::conjunction, Operator::other,     sor<seq<one<'&'>, opt<one<'&'>>>, And>>,
    Infix<Kind::exclusive,   Operator::other,     Xor>,
    Infix<Kind::disjunction, Operator::other,     sor<seq<one<'|'>, opt<one<'|'>>>, Or>>,
    Infix<Kind::implication, Operator::implies,   string<'-', '>'>>,
    Infix<Kind::implication, Operator::iff,       string<'<', '-', '>'>>>> {};
struct Expression  : Operations<Unary, AnyOperator> {};

// Statements

struct Statement;
struct AtEnd      : at<sor<LineBreak, one<';', '}'>, peg::eof>> {};
struct Separators : star<sor<peg::space, Comment, one<';'>>> {};
struct Block      : Make<Kind::block, Expect<Expected::brace, one<'{'>>, Separators,
                         Nested<star<not_at<sor<one<'}'>, peg::eof>>, Statement, Separators>>,
                         Expect<Expected::end_of_block, Token<one<'}'>>>> {};

template <char Close>
struct Names       : opt<not_at<one<Close>>, NewName, star<Comma, sor<at<one<Close>>, NewName>>> {};
struct Domain      : Make<Kind::domain, Leading<In>, Required> {};
struct Declarator  : Make<Kind::declarator, NewName, opt<Bracketed<'[', ']', Required, MoreItems>>> {};
struct Variables   : Make<Kind::variables, Token<Var>, peg::list<Declarator, Comma>, opt<Domain>,
                          Expect<Expected::end_of_declaration, AtEnd>> {};
struct Definition  : Make<Kind::let, Token<Let>, NewName, opt<Make<Kind::parameters, Bracketed<'(', ')', Names<')'>>>>,
                          Expect<Expected::equals, Equals>, Required> {};
struct Parameter   : Make<Kind::param, Token<Param>, NewName, opt<Domain>, opt<Equals, Required>> {};
struct Enumeration : Make<Kind::enumeration, Token<Enum>, NewName, Expect<Expected::brace, Bracketed<'{', '}', Names<'}'>>>> {};
struct Loop        : Make<Kind::loop, Header, Block> {};
struct Branch      : Make<Kind::branch, Token<If>, Required, Block,
                          star<ElseWord, Token<If>, Required, Block>, opt<ElseWord, Block>> {};
// These words are not reserved: they are names unless an operand follows.
template <typename Spelling>
struct Aim         : seq<at<Spelling, sor<seq<Blanks, one<'('>>, seq<plus<peg::blank>, sor<UnreservedWord, If, peg::digit, one<'`', '{', '"'>, seq<one<'!'>, not_at<one<'='>>>>>>>,
                         Token<Word>> {};
struct Include     : Make<Kind::include, at<TAO_PEGTL_STRING("include"), Blanks, one<'"'>>, Token<Word>, String> {};
struct Indices     : Make<Kind::header, Bracketed<'[', ']', peg::list<Binding, Comma>>> {};
struct Shown       : Make<Kind::shown, NewName, opt<sor<seq<Indices, Expect<Expected::equals, Equals>>, Equals>, Required>> {};
struct Show        : Make<Kind::show, at<TAO_PEGTL_STRING("show"), plus<peg::blank>, sor<UnreservedWord, one<'`'>>>, Token<Word>,
                          peg::list<Shown, Comma>> {};
struct Weight      : seq<at<TAO_PEGTL_STRING("weight"), not_at<Word>>, Token<Word>, Required> {};
struct Rule        : Labelled<Expression, Leading<one<':'>>, Token<Prefer>, Weight,
                              Aim<TAO_PEGTL_STRING("minimize")>, Aim<TAO_PEGTL_STRING("maximize")>> {};

struct Ending    : Expect<Expected::end_of_statement, AtEnd> {};
struct Statement : Recovering<seq<sor<Variables, Definition, Parameter, Enumeration, Loop, Branch, Include, Show, Rule>, Ending>> {};

struct File           : seq<Separators, peg::until<peg::eof, Statement, Separators>> {};
struct LoneExpression : seq<Lines, Make<Kind::constraint, Required>, Lines, Expect<Expected::end_of_statement, peg::eof>> {};

// clang-format on

}  // namespace tsat::grammar::rules
