#include "cluster/bridge/admission.h"

#include "cluster/bridge.h"

#include <inttypes.h>

Warren__BridgeHeader admission_header(const node_identity_t *self, Warren__BridgeHeader__Kind kind,
                                      const char *to_node, uint64_t to_epoch)
{
    Warren__BridgeHeader header = WARREN__BRIDGE_HEADER__INIT;
    header.version = BUS_PROTOCOL_VERSION;
    header.has_kind = true;
    header.kind = kind;
    header.cluster = (char *)self->cluster;
    header.node = (char *)self->node;
    header.has_epoch = true;
    header.epoch = self->epoch;
    header.to_node = (char *)to_node;
    header.has_to_epoch = true;
    header.to_epoch = to_epoch;
    return header;
}

admission_t admission_judge(const node_identity_t *self, const Warren__BridgeHeader *header,
                            uint64_t listed_epoch)
{
    if (header->version != BUS_PROTOCOL_VERSION) {
        return ADMISSION_OTHER_VERSION;
    }
    if (self->cluster != NULL && header->cluster != NULL &&
        !g_str_equal(self->cluster, header->cluster)) {
        return ADMISSION_OTHER_CLUSTER;
    }
    if (header->epoch < listed_epoch) {
        return ADMISSION_FENCED;
    }
    if (self->node == NULL || header->node == NULL || g_strcmp0(header->to_node, self->node) != 0 ||
        header->to_epoch != self->epoch) {
        return ADMISSION_MISADDRESSED;
    }
    return ADMISSION_GRANTED;
}

static char *explain(admission_t verdict, const node_identity_t *self,
                     const Warren__BridgeHeader *header)
{
    switch (verdict) {
    case ADMISSION_OTHER_VERSION:
        return g_strdup_printf("it speaks bus protocol version %u, and this build version %d",
                               header->version, BUS_PROTOCOL_VERSION);
    case ADMISSION_OTHER_CLUSTER:
        return g_strdup_printf("it belongs to cluster %.64s, and this process to %s",
                               header->cluster, self->cluster);
    case ADMISSION_FENCED:
        return g_strdup_printf("its epoch, %" PRIu64 ", has been superseded", header->epoch);
    default:
        return g_strdup_printf("it expects %.64s of epoch %" PRIu64 " here, and this is %s of "
                               "epoch %" PRIu64,
                               header->to_node != NULL ? header->to_node : "no node",
                               header->to_epoch, self->node != NULL ? self->node : "no node",
                               self->epoch);
    }
}

char *admission_explain(admission_t verdict, const node_identity_t *self,
                        const Warren__BridgeHeader *header)
{
    g_autofree char *reason = explain(verdict, self, header);
    return g_strescape(reason, NULL);
}
