#pragma once

#include "grammar/peg.hpp"

namespace tsat::grammar::dimacs {

struct NamedVariable : Digits {};
struct Name : peg::seq<peg::not_at<peg::space>, peg::any, RestOfLine> {};
struct Naming : peg::seq<peg::one<' '>, NamedVariable, peg::one<' '>, Name> {};
struct Comment : peg::seq<peg::one<'c', 'C'>, peg::sor<Naming, RestOfLine>> {};
struct Gap : peg::seq<Spaces, peg::star<Comment, Spaces>> {};

struct VariableCount : Digits {};
struct ClauseCount : Digits {};
struct Separator : peg::plus<peg::blank> {};
struct HeaderStart : peg::seq<peg::one<'p', 'P'>, Separator, peg::istring<'c', 'n', 'f'>, WordEnd> {
};
struct Header : peg::seq<HeaderStart, Separator, VariableCount, Separator, ClauseCount, WordEnd> {};

struct Literal : peg::seq<peg::opt<peg::one<'-'>>, peg::star<peg::one<'0'>>, peg::range<'1', '9'>,
                          peg::star<peg::digit>, WordEnd> {};
struct Zero : peg::seq<peg::plus<peg::one<'0'>>, WordEnd> {};
struct Literals : peg::star<Literal, Gap> {};

/// SATLIB's files end in a line `%` and a line `0`.
struct Trailer : peg::seq<peg::one<'%'>, Gap, peg::opt<Zero, Gap>> {};

struct File : peg::seq<Gap, peg::star<peg::sor<Header, peg::seq<Literals, Zero>>, Gap>,
                       peg::opt<Trailer>, peg::eof> {};

}  // namespace tsat::grammar::dimacs
