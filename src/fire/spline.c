#include "fire/spline.h"

#include <stdlib.h>

bool ingle_spline_plan(spline_plan *plan, spline_kind kind, int count, int knots) {
    *plan = (spline_plan){.count = count,
                          .knots = knots,
                          .firsts = calloc((size_t)count, sizeof *plan->firsts),
                          .weights = calloc((size_t)count, sizeof *plan->weights)};
    if (!plan->firsts || !plan->weights) return false;
    for (int x = 0; x < count; x++) {
        int place = spline_place(x, count, knots);
        plan->firsts[x] = (place >> SPLINE_BITS) - 2;
        plan->weights[x] = spline_at(kind, place);
    }
    return true;
}

void ingle_spline_free(spline_plan *plan) {
    free(plan->firsts);
    free(plan->weights);
}

void ingle_spline_spread(const ingle_fire *fire, const spline_plan *plan, int16_t *to,
                         const int16_t *knots) {
    const hearth_kernels *table = &fire->kernels->hearth;
    if (plan->count != plan->knots) {
        table->resample(to, knots, plan->firsts, plan->weights, plan->count);
        return;
    }
    // With a knot to a cell, every cell has the same weights, and the last of them is 0.
    mix_term terms[3];
    for (int i = 0; i < 3; i++) terms[i] = (mix_term){knots + i - 1, plan->weights->of[i]};
    table->mix(to, terms, 3, 0, plan->count);
}
