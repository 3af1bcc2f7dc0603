{ up(R,C) } :- R=1..n, C=1..n.
:- up(R+1,C-1), R >= 1, C <= n, (R*31+C*17-1) \ 7 != 0, not up(R,C).
:- up(R+1,C), R >= 1, (R*31+C*17) \ 7 != 0, not up(R,C).
:- up(R+1,C+1), R >= 1, C >= 1, (R*31+C*17+1) \ 7 != 0, not up(R,C).
:- R=1..n, C=1..n-1, (R+C) \ 3 = 0, not up(R,C), not up(R,C+1).
