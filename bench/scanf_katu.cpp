// Only reads Katu cases from standard input, as a contest entry would, and solves nothing.

#include <array>
#include <cstdio>

int main() {
  long sum = 0;
  std::array<char, 8> op{};
  for (int variables = 0, lines = 0; std::scanf("%d %d", &variables, &lines) == 2;) {
    for (int a = 0, b = 0, c = 0;
         lines > 0 && std::scanf("%d %d %d %7s", &a, &b, &c, op.data()) == 4; --lines)
      sum += a + b + c + op[0];
  }
  std::printf("%ld\n", sum);
}
