{ at(J,0..7) } 1 :- J=1..n.
:- J=1..n, not at(J,J\8), not at(J,(J*3+1)\8).
:- at(J,S), at(J+1,S).
