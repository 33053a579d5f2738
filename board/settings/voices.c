/*
 * A speaker a few centimetres wide gives little below 400 Hz. The overtones carry a low note there,
 * and the ear supplies the fundamental.
 */
#include "board/settings/voices.h"

/* clang-format off */
const struct voice_model voice_models[VOICE_COUNT] = {
	{ "organ",
	  .note = { { 1, 0.599F }, { 2, 0.27F }, { 3, 0.24F }, { 4, 0.09F },
		    { 5, 0.09F } },
	  .buzz = { { 1, 0.15F }, { 2, 0.15F }, { 3, 0.15F }, { 4, 0.125F },
		    { 5, 0.125F }, { 6, 0.125F }, { 7, 0.1F }, { 8, 0.1F },
		    { 9, 0.075F }, { 10, 0.075F }, { 11, 0.05F }, { 12, 0.05F } } },
	/* The note is a square wave. The buzz is a rasp at 42 Hz, whose signs keep its peaks low. */
	{ "toy",
	  .note = { { 1, 0.971F }, { 3, 0.324F }, { 5, 0.194F }, { 7, 0.139F },
		    { 9, 0.108F }, { 11, 0.088F }, { 13, 0.075F }, { 15, 0.065F },
		    { 17, 0.057F }, { 19, 0.051F }, { 21, 0.046F }, { 23, 0.042F } },
	  .buzz = { { 0.3F, 0.099F }, { 0.9F, 0.099F }, { 1.5F, -0.099F }, { 2.1F, -0.198F },
		    { 2.7F, -0.198F }, { 3.3F, -0.162F }, { 3.9F, 0.137F }, { 4.5F, 0.119F },
		    { 5.1F, 0.105F }, { 5.7F, 0.094F }, { 6.3F, -0.085F }, { 6.9F, -0.077F },
		    { 7.5F, -0.071F }, { 8.1F, -0.066F }, { 8.7F, 0.061F }, { 9.3F, 0.057F } } },
	/* A bell's upper partials are out of tune, and die away first. Its buzz is a cracked gong. */
	{ "bell",
	  .note = { { 1, 0.216F, 0.9F }, { 2, 0.288F, 0.7F }, { 3, 0.216F, 0.5F }, { 4.2F, 0.108F, 0.25F },
		    { 5.4F, 0.072F, 0.12F } },
	  .buzz = { { 1, 0.103F, 0.8F }, { 2.4F, 0.129F, 0.7F }, { 3.4F, 0.206F, 0.7F }, { 3.6F, 0.206F, 0.6F },
		    { 5.1F, 0.154F, 0.5F }, { 6.8F, 0.103F, 0.3F } } },
};
/* clang-format on */
