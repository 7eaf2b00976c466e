/* Plain data as bytes that do not depend on the machine. One table describes a struct for both writing and reading. */
#ifndef TLB_BAKED_RECORD_H
#define TLB_BAKED_RECORD_H

#include "base_internal.h"
#include "tilebeam/assets/files.h"

typedef enum tlb_field_kind {
    TLB_FIELD_INTEGER, /* of any size, in low..high; also a bool or an enum */
    TLB_FIELD_REAL,    /* a float or a double; finite, unless `high` is set */
    TLB_FIELD_TEXT,
    TLB_FIELD_STRUCT,
    TLB_FIELD_ARRAY,  /* a pointer to `type`s, counted by another member or by `length` */
    TLB_FIELD_SHARED, /* a pointer to one `type`, which other fields may point at too */
    TLB_FIELD_ITEM,   /* a pointer into the array of the field before it */
    TLB_FIELD_RUN     /* a pointer into pixels or samples, which are stored apart and only once */
} tlb_field_kind;

typedef struct tlb_run {
    uint64_t size;
    uint32_t unit, row; /* bytes in a pixel or in a frame of samples, and in a row; 0 if it has no rows */
    bool samples;       /* of 16 bits */
} tlb_run;

typedef struct tlb_member {
    size_t offset, size; /* size is 0 if there is none */
} tlb_member;

typedef struct tlb_field {
    const char *name;
    tlb_field_kind kind;
    tlb_member at;
    size_t repeat; /* for a member that is a C array; 0 means 1 */
    int64_t low, high;
    const struct tlb_type *type;
    tlb_member count, capacity;
    /* These look only at earlier fields. An array with a `length` may also be NULL. */
    uint64_t (*length)(const void *owner);
    tlb_run (*run)(const void *owner);
} tlb_field;

typedef struct tlb_type {
    const char *name;
    size_t size;
    const tlb_field *fields;
    size_t field_count;
    /* Optional. Once it has been read, checks what no one field can, and makes what is not stored.
     * It gives TLB_ERR_MEMORY, or any other failure for a value that is not valid. */
    tlb_status (*finish)(void *value, tlb_allocator allocator);
} tlb_type;

/* The rows of a table. OWNER names the struct that is being described. */
/* NOLINTBEGIN(bugprone-sizeof-expression): some members are pointers. */
#define TLB_MEMBER(member)                                                                                             \
    { offsetof(OWNER, member), sizeof(((OWNER *)0)->member) }
/* NOLINTEND(bugprone-sizeof-expression) */
#define TLB_FIELD(member, ...)                                                                                         \
    { .name = #member, .at = TLB_MEMBER(member), .kind = __VA_ARGS__ }
#define TLB_INTEGER(member, least, most) TLB_FIELD(member, TLB_FIELD_INTEGER, .low = (least), .high = (most))
#define TLB_INT32(member) TLB_INTEGER(member, INT32_MIN, INT32_MAX)
#define TLB_UINT32(member) TLB_INTEGER(member, 0, UINT32_MAX)
#define TLB_BOOL(member) TLB_INTEGER(member, 0, 1)
#define TLB_REAL(member) TLB_FIELD(member, TLB_FIELD_REAL)
#define TLB_REALS(member, many) TLB_FIELD(member, TLB_FIELD_REAL, .repeat = (many))
#define TLB_TEXT(member) TLB_FIELD(member, TLB_FIELD_TEXT)
#define TLB_STRUCT(member, of) TLB_FIELD(member, TLB_FIELD_STRUCT, .type = &(of))
#define TLB_SHARED(member, of) TLB_FIELD(member, TLB_FIELD_SHARED, .type = &(of))
#define TLB_ARRAY(member, of, counter) TLB_FIELD(member, TLB_FIELD_ARRAY, .type = &(of), .count = TLB_MEMBER(counter))
#define TLB_GROWING(member, of, counter, room)                                                                         \
    TLB_FIELD(member, TLB_FIELD_ARRAY, .type = &(of), .count = TLB_MEMBER(counter), .capacity = TLB_MEMBER(room))
#define TLB_GRID(member, of, measure) TLB_FIELD(member, TLB_FIELD_ARRAY, .type = &(of), .length = (measure))
#define TLB_TYPE(title, check, ...)                                                                                    \
    {                                                                                                                  \
        title, sizeof(OWNER), (const tlb_field[]){__VA_ARGS__},                                                        \
            sizeof((const tlb_field[]){__VA_ARGS__}) / sizeof(tlb_field), check                                        \
    }

static inline tlb_status tlb_valid_if(bool holds) {
    return holds ? TLB_OK : TLB_ERR_FORMAT;
}

/* Fills the described members of `value`, and leaves the others. All that it points to comes from loader->allocator,
 * which should be a pool: nothing is released after an error. `path` is for messages. */
tlb_status tlb_record_read(const tlb_loader *loader, const char *path, const uint8_t *bytes, size_t size,
                           const tlb_type *type, void *value, tlb_error *err);

#endif
