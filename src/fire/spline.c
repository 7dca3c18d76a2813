#include "fire/spline.h"

#include <stdlib.h>

#include "kernels/kernels.h"

bool ingle_spline_plan(spline_plan *plan, spline_kind kind, int count, int knots) {
    *plan = (spline_plan){.count = count,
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

void ingle_spline_spread(const spline_plan *plan, int16_t *to, const int16_t *knots) {
    ingle_kernels()->hearth.resample(to, knots, plan->firsts, plan->weights, plan->count);
}
