// Runs the rows of a CSV file of bits through a Verilated `top`, and prints the number of ones on
// its outputs and the CPU seconds taken. Reading the file is left out of that time.
#include "Vtop.h"

#include <cstdio>
#include <cstring>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

static std::vector<unsigned char> read_rows(const char *path, size_t row_bytes) {
    std::vector<unsigned char> rows;
    std::ifstream file(path);
    std::string line;
    for (std::getline(file, line); std::getline(file, line);) {
        const size_t start = rows.size();
        rows.resize(start + row_bytes);
        for (size_t bit = 0; 2 * bit < line.size(); bit++) {
            rows[start + bit / 8] |= (line[2 * bit] & 1) << bit % 8;
        }
    }
    return rows;
}

int main(int, char **arguments) {
    Vtop top;
    const std::vector<unsigned char> rows = read_rows(arguments[1], sizeof top.in);
    const std::clock_t start = std::clock();
    unsigned long long ones = 0;
    for (size_t offset = 0; offset < rows.size(); offset += sizeof top.in) {
        std::memcpy(&top.in, &rows[offset], sizeof top.in);
        top.clk = 0;
        top.eval();
        unsigned words[(sizeof top.out + 3) / 4] = {};
        std::memcpy(words, &top.out, sizeof top.out);
        for (const unsigned word : words) {
            ones += __builtin_popcount(word);
        }
#if IS_CLOCKED
        top.clk = 1;
        top.eval();
#endif
    }
    std::printf("%llu %f\n", ones, double(std::clock() - start) / CLOCKS_PER_SEC);
}
