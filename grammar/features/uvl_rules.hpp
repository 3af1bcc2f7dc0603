// The lines of UVL. Which one is due depends on the indentation, which `uvl.cpp` follows.
#pragma once

#include <algorithm>

#include "grammar/features/feature_file.hpp"
#include "grammar/peg.hpp"

namespace tsat::grammar::uvl {

using NodeKind = FeatureFile::Node::Kind;

template <std::size_t Size>
struct Words {
  // NOLINTNEXTLINE(google-explicit-constructor): a string literal as a template argument
  constexpr Words(const char (&text)[Size]) { std::copy_n(text, Size, letters); }
  char letters[Size]{};
};

// These match nothing, and are there for their actions.
template <Words Wanted>
struct Missing : peg::success {};
struct InBrackets : peg::success {};
struct Deeper : peg::success {};
struct Shallower : peg::success {};

template <typename Rule, Words Wanted>
struct Need : peg::sor<Rule, Missing<Wanted>> {};

// Between tokens

struct LineComment : peg::seq<peg::two<'/'>, RestOfLine> {};
struct BlockComment : peg::seq<peg::string<'/', '*'>, peg::until<peg::string<'*', '/'>>> {};
struct OpenComment : peg::string<'/', '*'> {};
struct Skipped : peg::sor<LineComment, BlockComment, OpenComment, peg::seq<LineBreak, InBrackets>> {
};
struct Gap : peg::star<peg::sor<peg::blank, Skipped>> {};
struct LineEnd : peg::sor<LineBreak, peg::eof> {};

template <typename Rule>
struct Token : peg::seq<Rule, Gap> {};
template <char... Characters>
struct Sign : Token<peg::string<Characters...>> {};

template <char Bracket>
struct Opener : peg::one<Bracket> {};
template <char Bracket>
struct Closer : peg::one<Bracket> {};
template <char Open, typename Inside, char Close, Words Wanted>
struct Bracketed : peg::seq<Token<Opener<Open>>, Inside, Need<Closer<Close>, Wanted>> {};
template <typename Item, Words Wanted>
struct Items : peg::opt<Item, peg::star<Sign<','>, Need<Item, Wanted>>> {};

// Names and constants

struct Letter : peg::sor<peg::alpha, peg::one<'_'>, peg::utf8::range<0xC0, 0x1FFF>,
                         peg::utf8::range<0x3040, 0xD7FF>> {};
struct NamePart
    : peg::sor<Letter, peg::digit, peg::one<'#', '%', '?', '\\', '\'', ';'>, peg::utf8::one<U'§'>> {
};
template <typename Spelling>
struct Keyword : peg::seq<Spelling, peg::not_at<NamePart>> {};
template <char Quote>
struct Quoted : peg::seq<peg::one<Quote>, peg::star<peg::not_one<Quote, '\r', '\n'>>,
                         Need<peg::one<Quote>, "the closing quote">> {};

struct Id : peg::sor<peg::seq<Letter, peg::star<NamePart>>, Quoted<'"'>> {};
struct FirstId : Id {};
struct Reference : peg::seq<FirstId, peg::star<peg::one<'.'>, Need<Id, "a name">>> {};
struct Number : peg::seq<peg::opt<peg::one<'-'>>,
                         peg::sor<peg::seq<peg::star<peg::digit>, peg::one<'.'>, Digits>, Digits>> {
};

// Constraints, from the tightest level to the loosest. All that chain do so to the left.

struct Constraint;
struct NumberOperand : Number {};
struct NamedOperand : Reference {};
struct StringOperand : Quoted<'\''> {};
struct Argument : Reference {};
struct Function : peg::seq<peg::plus<peg::alpha>, peg::at<Blanks, peg::one<'('>>> {};
struct Call : peg::seq<Token<Function>,
                       Bracketed<'(', Items<Token<Argument>, "a name">, ')', "`,` or `)`">> {};
struct Group : Bracketed<'(', Need<Constraint, "a feature">, ')', "an operator or `)`"> {};
struct Primary : Token<peg::sor<Group, NumberOperand, StringOperand, Call, NamedOperand>> {};

/// An operator and its right side.
template <NodeKind Kind, typename Operator, typename Operand>
struct Infix : peg::seq<Operator, Need<Operand, "a feature, an attribute or a number">> {};
template <NodeKind Kind, char Operator, typename Operand>
struct Junction : peg::seq<Operand, peg::star<Sign<Operator>, Need<Operand, "a feature">>> {};

struct Product
    : peg::seq<Primary, peg::star<peg::sor<Infix<NodeKind::times, Sign<'*'>, Primary>,
                                           Infix<NodeKind::divide, Sign<'/'>, Primary>>>> {};
struct Sum : peg::seq<Product, peg::star<peg::sor<Infix<NodeKind::plus, Sign<'+'>, Product>,
                                                  Infix<NodeKind::minus, Sign<'-'>, Product>>>> {};
struct Iff : peg::string<'<', '=', '>'> {};
struct Equation : peg::seq<Sum, peg::sor<peg::at<Iff>, Infix<NodeKind::equal, Sign<'=', '='>, Sum>,
                                         Infix<NodeKind::unequal, Sign<'!', '='>, Sum>,
                                         Infix<NodeKind::at_most, Sign<'<', '='>, Sum>,
                                         Infix<NodeKind::at_least, Sign<'>', '='>, Sum>,
                                         Infix<NodeKind::less, Sign<'<'>, Sum>,
                                         Infix<NodeKind::greater, Sign<'>'>, Sum>, peg::success>> {
};
struct Unary;
struct Negation : peg::seq<Sign<'!'>, Deeper, Need<Unary, "a feature">, Shallower> {};
struct Unary : peg::sor<Negation, Equation> {};
using Conjunction = Junction<NodeKind::conjunction, '&', Unary>;
using Disjunction = Junction<NodeKind::disjunction, '|', Conjunction>;
struct Implication
    : peg::seq<Disjunction, peg::star<Infix<NodeKind::implication, Sign<'=', '>'>, Disjunction>>> {
};
struct Constraint
    : peg::seq<Implication, peg::star<Infix<NodeKind::equivalence, Token<Iff>, Implication>>> {};
struct WholeConstraint : peg::seq<Constraint> {};

// Attributes

struct Attributes;
struct Value;
struct Key : peg::seq<FirstId> {};
struct NumberValue : Number {};
struct Vector : Bracketed<'[', Items<Value, "a value">, ']', "`,` or `]`"> {};
struct Value : Token<peg::sor<NumberValue, Keyword<TAO_PEGTL_STRING("true")>,
                              Keyword<TAO_PEGTL_STRING("false")>, Quoted<'\''>, Quoted<'"'>,
                              Attributes, Vector>> {};
using ConstraintsWord = Keyword<TAO_PEGTL_STRING("constraints")>;
struct ConstraintList
    : Token<
          Bracketed<'[', Items<WholeConstraint, "a constraint">, ']', "an operator, `,` or `]`">> {
};
struct ConstraintAttribute
    : peg::seq<Token<peg::sor<ConstraintsWord, Keyword<TAO_PEGTL_STRING("constraint")>>>,
               Need<peg::sor<ConstraintList, WholeConstraint>, "a constraint">> {};
struct Attribute : peg::sor<ConstraintAttribute, peg::seq<Token<Key>, peg::opt<Value>>> {};
struct Attributes : Bracketed<'{', Items<Attribute, "an attribute">, '}', "`,` or `}`"> {};

// Lines

struct Least : Digits {};
struct Most : peg::sor<Digits, peg::one<'*'>> {};
struct Cardinality : peg::seq<Sign<'['>, Token<Need<Least, "a number">>,
                              peg::opt<Sign<'.', '.'>, Token<Need<Most, "a number or `*`">>>,
                              Need<peg::one<']'>, "`]`">> {};
struct GroupWord : Keyword<peg::sor<TAO_PEGTL_STRING("mandatory"), TAO_PEGTL_STRING("optional"),
                                    TAO_PEGTL_STRING("alternative"), TAO_PEGTL_STRING("or")>> {};
struct GroupHead : peg::sor<GroupWord, Cardinality> {};

using CardinalityWord = Keyword<TAO_PEGTL_STRING("cardinality")>;
struct Type : peg::seq<peg::sor<TAO_PEGTL_STRING("Boolean"), TAO_PEGTL_STRING("Integer"),
                                TAO_PEGTL_STRING("Real"), TAO_PEGTL_STRING("String")>,
                       peg::at<peg::plus<peg::blank>, peg::not_at<CardinalityWord>,
                               peg::sor<Letter, peg::one<'"'>>>> {};
struct FeatureName : Reference {};
struct FeatureCardinality : CardinalityWord {};

template <typename Rule, Words Wanted, Words Next = "the end of the line">
struct Line : peg::seq<Need<Rule, Wanted>, Gap, Need<LineEnd, Next>> {};

struct GroupLine
    : Line<GroupHead, "a group: `mandatory`, `optional`, `or`, `alternative` or `[1..2]`"> {};
struct FeatureLine
    : Line<peg::seq<peg::opt<Token<Type>>, peg::not_at<GroupWord>, Token<FeatureName>,
                    peg::opt<peg::sor<FeatureCardinality, Attributes>>>,
           "a feature", "`{` or the end of the line"> {};
struct ConstraintLine
    : Line<WholeConstraint, "a constraint", "an operator or the end of the line"> {};

struct WayOut : peg::seq<peg::opt<peg::one<'"'>>, peg::one<'.', '/'>> {};
struct ImportPath : peg::sor<WayOut, Reference> {};
struct Alias : Reference {};
struct ImportLine
    : Line<peg::seq<Token<ImportPath>,
                    peg::opt<Token<Keyword<TAO_PEGTL_STRING("as")>>, Need<Alias, "a name">>>,
           "a model to import", "`as` or the end of the line"> {};

struct MajorLevel : peg::sor<TAO_PEGTL_ISTRING("Boolean"), TAO_PEGTL_ISTRING("Arithmetic"),
                             TAO_PEGTL_ISTRING("Type")> {};
struct MinorLevel : peg::sor<peg::one<'*'>, peg::plus<peg::sor<peg::alpha, peg::one<'-'>>>> {};
struct LevelLine : Line<peg::seq<MajorLevel, peg::opt<peg::one<'.'>, MinorLevel>>,
                        "a language level: `Boolean`, `Arithmetic` or `Type`"> {};

struct SectionWord
    : peg::sor<Keyword<TAO_PEGTL_STRING("include")>, Keyword<TAO_PEGTL_STRING("imports")>,
               Keyword<TAO_PEGTL_STRING("features")>, ConstraintsWord> {};
struct Namespace
    : peg::seq<Token<Keyword<TAO_PEGTL_STRING("namespace")>>, Need<Reference, "a name">> {};
struct SectionLine : Line<peg::sor<SectionWord, Namespace>,
                          "`features`, `constraints`, `imports`, `include` or `namespace`"> {};

}  // namespace tsat::grammar::uvl
