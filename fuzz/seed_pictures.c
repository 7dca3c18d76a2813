#include "fuzz.h"
#include "specimens.h"

int main(void) {
    static built_file file;
    const specimen *item;
    for (int i = 0; (item = specimen_at(i)); i++) {
        file.size = 0;
        item->make(&file);
        save_seed(target_of_format(item->format), item->promise, file.data, file.size);
    }
    return 0;
}
