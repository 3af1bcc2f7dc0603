{ up(R,C) } :- R=1..n, C=1..n.
:- R=1..n-1, C=1..n, D=-1..1, C+D >= 1, C+D <= n, (R*31+C*17+D) \ 7 != 0, not up(R,C), up(R+1,C+D).
:- R=1..n, C=1..n-1, (R+C) \ 3 = 0, not up(R,C), not up(R,C+1).
