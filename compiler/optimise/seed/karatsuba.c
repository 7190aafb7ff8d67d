// Karatsuba and Ofman, "Multiplication of multidigit numbers on automata", 1962.
//
// Write the places i and j of two bits in binary, and add them digit by digit with no carry, to get
// a number in base 3: the term of that pair. The method applies if pairs with the same term enter
// the same outputs. It has one AND for each term, whose digits choose the low half of both factors
// (0), the sum of their halves (1) or the high half (2), at each level of the recursion.
#include "optimise/seed/karatsuba.h"

#include "base/bits.h"
#include "optimise/seed/table/structure.h"
#include "optimise/xor/bilinear/shape.h"
#include "optimise/xor/paar.h"

enum { LEAST_FACTOR_BITS = 4, MOST_FACTOR_BITS = 128, MOST_OUTPUTS = 512 };

typedef enum { TERM_UNSEEN, TERM_ABSENT, TERM_PRESENT } TermUse;

typedef struct {
    uint32_t last; // the leaf of bit 0, since a bus lists its top bit first
    uint32_t width;
} ProductFactor;

typedef struct {
    ProductFactor factors[2];
    uint32_t terms;
    size_t outputs;
    uint8_t *uses; // a TermUse by output and then term
} ProductTerms;

// The binary digits of `place`, read in base 3.
static uint32_t in_base_three(uint32_t place) {
    return place == 0 ? 0 : 3 * in_base_three(place / 2) + place % 2;
}

// Lane n of `values` has one bit of each factor set: `left`, and `right` + n.
static bool record_pairs(ProductTerms *product, const Xag *xag, const uint64_t *values,
                         uint32_t left, uint32_t right) {
    bool agrees = true;
    for (uint32_t lane = 0; lane < MIN(WORD_BITS, product->factors[1].width - right); lane++) {
        uint8_t *use = product->uses + in_base_three(left) + in_base_three(right + lane);
        for (size_t i = 0; i < product->outputs; i++, use += product->terms) {
            const TermUse seen =
                edge_value(values, xag->outputs.items[i]) >> lane & 1 ? TERM_PRESENT : TERM_ABSENT;
            agrees &= *use == TERM_UNSEEN || *use == seen;
            *use = (uint8_t)seen;
        }
    }
    return agrees;
}

// False if two pairs with the same term enter different outputs.
static bool find_terms(ProductTerms *product, const Xag *xag) {
    const ProductFactor second = product->factors[1];
    uint64_t *values = NEW_ARRAY(uint64_t, graph_size(&xag->graph));
    bool agrees = true;
    for (uint32_t left = 0; left < product->factors[0].width; left++) {
        for (uint32_t right = 0; agrees && right < second.width; right += WORD_BITS) {
            memset(values + 1, 0, xag_leaf_count(xag) * sizeof *values);
            values[1 + product->factors[0].last - left] = UINT64_MAX;
            for (uint32_t lane = 0; lane < MIN(WORD_BITS, second.width - right); lane++) {
                values[1 + second.last - right - lane] = word_bit(lane);
            }
            graph_evaluate(&xag->graph, values);
            agrees = record_pairs(product, xag, values, left, right);
        }
    }
    free(values);
    return agrees;
}

// From the terms of one output to its ANDs. The product of the sums holds the low and the high
// product as well as the middle term, so those two must enter once more.
static void terms_to_ands(uint8_t *uses, uint32_t terms) {
    for (uint32_t unit = 1; unit < terms; unit *= 3) {
        for (uint32_t term = 0; term < terms; term++) {
            if (term / unit % 3 == 1 && uses[term] == TERM_PRESENT) {
                uses[term - unit] = uses[term - unit] == TERM_PRESENT ? TERM_ABSENT : TERM_PRESENT;
                uses[term + unit] = uses[term + unit] == TERM_PRESENT ? TERM_ABSENT : TERM_PRESENT;
            }
        }
    }
}

// The sum that `term` takes of every `stride`-th bit of a factor, from `place` on.
static Edge sum_for_term(Graph *graph, ProductFactor factor, uint32_t term, uint32_t place,
                         uint32_t stride) {
    if (place >= factor.width || term == 0) {
        return place < factor.width ? xag_leaf(factor.last - place) : EDGE_FALSE;
    }
    const Edge low =
        term % 3 == 2 ? EDGE_FALSE : sum_for_term(graph, factor, term / 3, place, 2 * stride);
    const Edge high = term % 3 == 0
                          ? EDGE_FALSE
                          : sum_for_term(graph, factor, term / 3, place + stride, 2 * stride);
    return graph_xor(graph, low, high);
}

// In a field that extends GF(4), each output has none or two of the three ANDs from `first` on. It
// can then be written with the sums of the first and each other, which is far easier to share.
static void pair_ands(ProductTerms *product, uint32_t first, Graph *graph, Edge *ands) {
    for (size_t i = 0; i < product->outputs; i++) {
        const uint8_t *uses = product->uses + i * product->terms + first;
        if ((uses[0] == TERM_PRESENT) ^ (uses[1] == TERM_PRESENT) ^ (uses[2] == TERM_PRESENT)) {
            return;
        }
    }
    for (size_t i = 0; i < product->outputs; i++) {
        product->uses[i * product->terms + first] = TERM_ABSENT;
    }
    ands[first + 1] = graph_xor(graph, ands[first], ands[first + 1]);
    ands[first + 2] = graph_xor(graph, ands[first], ands[first + 2]);
}

// Adds the ANDs to `xag`, and returns the edge there that is summed for each term.
static Edge *add_ands(ProductTerms *product, Xag *xag) {
    Edge *ands = NEW_ARRAY(Edge, product->terms);
    for (uint32_t term = 0; term < product->terms; term++) {
        const Edge left = sum_for_term(&xag->graph, product->factors[0], term, 0, 1);
        const Edge right = sum_for_term(&xag->graph, product->factors[1], term, 0, 1);
        ands[term] = graph_and(&xag->graph, left, right);
    }
    for (size_t i = 0; i < product->outputs; i++) {
        terms_to_ands(product->uses + i * product->terms, product->terms);
    }
    for (uint32_t term = 0; term < product->terms; term += 3) {
        pair_ands(product, term, &xag->graph, ands);
    }
    return ands;
}

// The outputs, over a leaf for each term.
static GateBlock output_sums(const ProductTerms *product) {
    GateBlock block = {.xag = xag_new(product->terms), .kind = GRAPH_XOR};
    VECTOR_RESIZE(&block.arrivals, product->terms);
    for (size_t i = 0; i < product->outputs; i++) {
        Edge sum = EDGE_FALSE;
        for (uint32_t term = 0; term < product->terms; term++) {
            if (product->uses[i * product->terms + term] == TERM_PRESENT) {
                sum = graph_xor(&block.xag.graph, sum, xag_leaf(term));
            }
        }
        VECTOR_PUSH(&block.xag.outputs, sum);
        VECTOR_PUSH(&block.required_levels, NO_REQUIRED_LEVEL);
    }
    return block;
}

static bool build_product(ProductTerms *product, PassContext *context, Xag *result) {
    *result = xag_new(product->factors[0].width + product->factors[1].width);
    Edge *ands = add_ands(product, result);
    GateBlock block = output_sums(product);
    Xag sums;
    const bool fits = paar_share(&block, context, &sums);
    if (fits) {
        result->outputs = splice_part(sums, &result->graph, ands);
        xag_cleanup(result);
    } else {
        xag_free(result);
    }
    gate_block_free(&block);
    free(ands);
    return fits;
}

bool xag_by_karatsuba(const Xag *source, PassContext *context, Xag *result) {
    const uint32_t boundary = bilinear_boundary(source);
    const uint32_t width = MAX(boundary, xag_leaf_count(source) - boundary);
    if (boundary < LEAST_FACTOR_BITS || width > MOST_FACTOR_BITS ||
        source->outputs.count > MOST_OUTPUTS) {
        return false;
    }
    ProductTerms product = {
        .factors = {{boundary - 1, boundary},
                    {xag_leaf_count(source) - 1, xag_leaf_count(source) - boundary}},
        .terms = in_base_three(1U << word_width(width - 1)),
        .outputs = source->outputs.count};
    const Cost cost = xag_cost(source);
    const uint32_t ands = cost.gates - cost.xors;
    if (context->goal == OPTIMISE_DEPTH ? ands == product.terms : ands <= product.terms) {
        return false;
    }
    product.uses = NEW_ARRAY(uint8_t, product.outputs * product.terms);
    const bool is_built = find_terms(&product, source) && build_product(&product, context, result);
    free(product.uses);
    return is_built;
}
