#include "messages/label.h"

#include "messages/envelope_parts.h"

bool label_read(label_t *label, const uint8_t *envelope, size_t size)
{
    envelope_parts_t parts;
    if (size == 0 || !envelope_parts_read(&parts, (unread_t){envelope, envelope + size})) {
        return false;
    }
    label->to = (const char *)parts.to.at;
    label->to_length = unread_size(parts.to);
    label->kind = (Warren__Envelope__BodyCase)parts.kind;
    return true;
}
