/* Telnet's bytes, as strings. */
#pragma once

#define GA "\377\371"
#define EOR_MARK "\377\357"
#define WILL "\377\373"
#define WONT "\377\374"
#define DO "\377\375"
#define DONT "\377\376"
#define SB "\377\372"
#define SE "\377\360"
#define INTERRUPT "\377\364"
#define ECHO "\001"
#define SGA "\003"
#define TIMING_MARK "\006"
#define EOR "\031"
#define NAWS "\037"
#define COMPRESS2 "\126"
#define TTYPE "\030"
#define MSSP "\106"
#define GMCP "\311"

/* What a client gets once it has negotiated anything. */
#define FIRST_QUESTIONS DO TTYPE DO NAWS DO TIMING_MARK
