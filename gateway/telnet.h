/* The text protocol, for telnet, MUD clients and plain sockets. */
#pragma once

#include "gateway/listener.h"

extern const service_t telnet_service;
