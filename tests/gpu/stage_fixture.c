/* An area links only its own helpers, and this one needs the stage's too. */
#include "../stage/fixture.c" /* NOLINT(bugprone-suspicious-include) */
