/* Defined in a file that the build writes. Only the program links it, not the library. */
#pragma once

/* The release, and in a build from a clone its commit: "0.1.0 (1a2b3c4)". */
extern const char version_text[];
