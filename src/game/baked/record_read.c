#include "baked/format.h"
#include "baked/record.h"
#include "files/cursor.h"
#include "files/text.h"

#include <math.h>
#include <string.h>

/* Above what any loader gives: each property inside another takes two. */
enum { MOST_DEPTH = 300 };

/* Something that several fields may point at. */
typedef struct known {
    const tlb_type *type; /* NULL for a run */
    uint8_t *bytes;
    size_t size;
} known;

typedef struct reader {
    const tlb_loader *loader;
    const char *path;
    tlb_cursor cursor;
    known *known;
    size_t known_count, known_capacity;
    int depth;
    tlb_error *err;
} reader;

static tlb_status read_struct(reader *r, const tlb_type *type, uint8_t *value);

static uint64_t take_number(reader *r) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = tlb_take_u8(&r->cursor);
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            break;
    }
    return number;
}

static tlb_status require(const reader *r, bool holds, const tlb_field *field) {
    if (r->cursor.overrun)
        return tlb_fail_damaged(r->err, r->path, "it ends before '%s'", field->name);
    return holds ? TLB_OK : tlb_fail_damaged(r->err, r->path, "'%s' is out of range", field->name);
}

static void set_pointer(uint8_t *at, const void *pointer) {
    memcpy(at, &pointer, sizeof pointer);
}

static tlb_status read_integer(reader *r, const tlb_field *field, uint8_t *at, size_t size) {
    uint64_t folded = take_number(r);
    int64_t number = folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
    memcpy(at, &number, size);
    return require(r, number >= field->low && number <= field->high, field);
}

static tlb_status read_real(reader *r, const tlb_field *field, uint8_t *at, size_t size) {
    union {
        uint64_t bits;
        float single;
        double whole;
    } real = {tlb_take_unsigned(&r->cursor, size)};
    memcpy(at, &real, size);
    return require(r, field->high || (size == sizeof(float) ? isfinite(real.single) : isfinite(real.whole)), field);
}

static tlb_status read_text(reader *r, const tlb_field *field, uint8_t *at) {
    uint64_t length = take_number(r);
    TLB_TRY(require(r, length <= r->cursor.left, field));
    const char *bytes = (const char *)tlb_take(&r->cursor, (size_t)length).at;
    const char *text = length ? tlb_text_copy(r->loader->allocator, bytes, (size_t)length) : "";
    set_pointer(at, text);
    return text ? TLB_OK : tlb_fail_memory(r->err, r->path);
}

static tlb_status read_array(reader *r, const tlb_field *field, uint8_t *owner) {
    uint64_t count = take_number(r);
    /* Each item takes a byte at least, so a few bytes cannot ask for much memory. */
    TLB_TRY(require(r, count <= r->cursor.left && (!count || !field->length || count == field->length(owner)), field));
    uint8_t *items = count ? tlb_new(r->loader->allocator, (size_t)count, field->type->size) : NULL;
    if (count && !items)
        return tlb_fail_memory(r->err, r->path);
    set_pointer(owner + field->at.offset, items);
    memcpy(owner + field->count.offset, &count, field->count.size);
    memcpy(owner + field->capacity.offset, &count, field->capacity.size);
    for (size_t i = 0; i < count; i++)
        TLB_TRY(read_struct(r, field->type, items + i * field->type->size));
    return TLB_OK;
}

static tlb_status read_item(reader *r, const tlb_field *field, uint8_t *owner) {
    const tlb_field *array = field - 1;
    uint64_t number = take_number(r), count = 0;
    const uint8_t *items;
    memcpy(&count, owner + array->count.offset, array->count.size);
    memcpy(&items, owner + array->at.offset, sizeof items);
    TLB_TRY(require(r, number <= count, field));
    set_pointer(owner + field->at.offset, number ? items + (size_t)(number - 1) * array->type->size : NULL);
    return TLB_OK;
}

static tlb_status read_definition(reader *r, const tlb_field *field, known *out) {
    *out = (known){.type = field->type};
    if (field->type) {
        if (!(out->bytes = tlb_new(r->loader->allocator, 1, field->type->size)))
            return tlb_fail_memory(r->err, r->path);
        return read_struct(r, field->type, out->bytes);
    }
    uint64_t number = take_number(r);
    tlb_bytes data;
    TLB_TRY(require(r, number <= UINT32_MAX, field));
    TLB_TRY(tlb_read_baked_data(r->loader, (uint32_t)number, &data, &out->size, r->err));
    out->bytes = data.data;
    return TLB_OK;
}

/* 0 is NULL, 1 is followed by a new thing, and 2 on are those that have been read. */
static tlb_status read_reference(reader *r, const tlb_field *field, known *out) {
    uint64_t number = take_number(r);
    *out = (known){0};
    if (number != 1) {
        TLB_TRY(
            require(r, !number || (number - 2 < r->known_count && r->known[number - 2].type == field->type), field));
        *out = number ? r->known[number - 2] : *out;
        return TLB_OK;
    }
    TLB_TRY(read_definition(r, field, out));
    if (!tlb_reserve(r->loader->allocator, &r->known, &r->known_capacity, r->known_count + 1, sizeof *r->known))
        return tlb_fail_memory(r->err, r->path);
    r->known[r->known_count++] = *out;
    return TLB_OK;
}

static tlb_status read_pointer(reader *r, const tlb_field *field, uint8_t *owner) {
    known target;
    TLB_TRY(read_reference(r, field, &target));
    if (target.bytes && field->kind == TLB_FIELD_RUN) {
        uint64_t offset = take_number(r);
        tlb_run run = field->run(owner);
        TLB_TRY(require(r, offset <= target.size && run.size <= target.size - offset && offset % run.unit == 0, field));
        target.bytes += offset;
    }
    set_pointer(owner + field->at.offset, target.bytes);
    return TLB_OK;
}

static tlb_status read_field(reader *r, const tlb_field *field, uint8_t *owner) {
    uint8_t *at = owner + field->at.offset;
    switch (field->kind) {
    case TLB_FIELD_TEXT:
        return read_text(r, field, at);
    case TLB_FIELD_STRUCT:
        return read_struct(r, field->type, at);
    case TLB_FIELD_ARRAY:
        return read_array(r, field, owner);
    case TLB_FIELD_ITEM:
        return read_item(r, field, owner);
    case TLB_FIELD_SHARED:
    case TLB_FIELD_RUN:
        return read_pointer(r, field, owner);
    default:
        break;
    }
    size_t size = field->repeat ? field->at.size / field->repeat : field->at.size;
    for (size_t done = 0; done < field->at.size; done += size)
        TLB_TRY((field->kind == TLB_FIELD_REAL ? read_real : read_integer)(r, field, at + done, size));
    return TLB_OK;
}

static tlb_status read_struct(reader *r, const tlb_type *type, uint8_t *value) {
    if (++r->depth > MOST_DEPTH)
        return tlb_fail_damaged(r->err, r->path, "its parts are over %d deep", MOST_DEPTH);
    for (size_t i = 0; i < type->field_count; i++)
        TLB_TRY(read_field(r, &type->fields[i], value));
    r->depth--;
    tlb_status status = type->finish ? type->finish(value, r->loader->allocator) : TLB_OK;
    if (status == TLB_ERR_MEMORY)
        return tlb_fail_memory(r->err, r->path);
    return status == TLB_OK ? TLB_OK : tlb_fail_damaged(r->err, r->path, "the parts of its %s disagree", type->name);
}

tlb_status tlb_record_read(const tlb_loader *loader, const char *path, const uint8_t *bytes, size_t size,
                           const tlb_type *type, void *value, tlb_error *err) {
    reader r = {.loader = loader, .path = path, .cursor = {bytes, size, false}, .err = err};
    TLB_TRY(read_struct(&r, type, value));
    tlb_delete(loader->allocator, r.known, r.known_capacity, sizeof *r.known);
    return r.cursor.left ? tlb_fail_damaged(err, path, "there are bytes after its end") : TLB_OK;
}
