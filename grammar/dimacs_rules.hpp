#pragma once

#include "grammar/peg.hpp"

namespace tsat::grammar::dimacs {

struct Separator : peg::plus<peg::blank> {};

struct NamedVariable : Digits {};
struct Name : peg::seq<peg::not_at<peg::space>, peg::any, RestOfLine> {};
/// `12 Name` and `12$ Name`, which may yet be prose.
struct Naming : peg::seq<NamedVariable, peg::opt<peg::one<'$'>>, peg::one<' '>, Name> {};
struct SureNaming
    : peg::seq<TAO_PEGTL_STRING("varname"), Separator, NamedVariable, Separator, Name> {};

struct Numbers
    : peg::seq<peg::plus<Separator, Digits>, Blanks, peg::at<peg::sor<LineBreak, peg::eof>>> {};
struct Showing : peg::seq<peg::sor<TAO_PEGTL_STRING("ind"),
                                   peg::seq<peg::one<'p'>, Separator, TAO_PEGTL_STRING("show")>>,
                          Numbers> {};
/// What `compile` wrote in place of `c p show`, in version 1 of its format.
struct FirstHelper : peg::seq<TAO_PEGTL_STRING("The variables from "), NamedVariable,
                              TAO_PEGTL_STRING(" on are helpers.")> {};

struct Comment
    : peg::seq<peg::one<'c', 'C'>,
               peg::opt<peg::sor<peg::seq<peg::one<' '>, Naming>,
                                 peg::seq<Separator, peg::sor<SureNaming, Showing, FirstHelper>>>>,
               RestOfLine> {};
struct Gap : peg::seq<Spaces, peg::star<Comment, Spaces>> {};

struct VariableCount : Digits {};
struct ClauseCount : Digits {};
struct HeaderStart : peg::seq<peg::one<'p', 'P'>, Separator, peg::istring<'c', 'n', 'f'>, WordEnd> {
};
struct Header : peg::seq<HeaderStart, Separator, VariableCount, Separator, ClauseCount, WordEnd> {};

struct Literal : peg::seq<peg::opt<peg::one<'-'>>, peg::star<peg::one<'0'>>, peg::range<'1', '9'>,
                          peg::star<peg::digit>, WordEnd> {};
struct Zero : peg::seq<peg::plus<peg::one<'0'>>, WordEnd> {};
struct Literals : peg::star<Literal, Gap> {};

/// SATLIB's files end in a line `%` and a line `0`.
struct Trailer : peg::seq<peg::one<'%'>, Gap, peg::opt<Zero, Gap>> {};

}  // namespace tsat::grammar::dimacs
