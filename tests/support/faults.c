#include "faults.h"

#include <stdlib.h>
#include <string.h>

#include "failing_allocator.h"

void fail_each_allocation(const char *name, fault_job *job, void *context) {
    for (long turn = 1;; turn++) {
        ingle_report report = {0};
        allocations_to_failure = turn;
        ingle_status status = job(context, &report);
        bool reached = !allocations_to_failure;
        allocations_to_failure = 0;
        if (status && (!reached || status != INGLE_NO_MEMORY || !report.message[0]))
            fail_msg("%s, allocation %ld: %s: '%s'", name, turn, ingle_status_text(status),
                     report.message);
        if (reached) continue;
        assert_true(turn > 1);
        print_message("faults: %ld allocations failed in %s\n", turn - 1, name);
        return;
    }
}

size_t cut_at_every_length(const char *name, read_job *job, const void *data, size_t size) {
    size_t refusals = 0;
    for (size_t length = 0; length <= size; length++) {
        // A copy of exactly this length lets the sanitizer see a read past its end.
        uint8_t *cut = malloc(length ? length : 1);
        assert_non_null(cut);
        memcpy(cut, data, length);
        ingle_report report = {0};
        ingle_status status = job(cut, length, &report);
        free(cut);
        if (!status) continue;
        refusals++;
        if (length == size || status == INGLE_INVALID || !report.message[0] ||
            strchr(report.message, '\n'))
            fail_msg("%s, %zu of %zu bytes: %s: '%s'", name, length, size,
                     ingle_status_text(status), report.message);
    }
    print_message("faults: %zu cuts of %s\n", size, name);
    return refusals;
}
