/* Files made with the real tools, each beside the picture that its tool draws. */
#ifndef TEST_CORPUS_H
#define TEST_CORPUS_H

/* Runs `tilebeam render` on every case of one format, prints each that differs, and fails if any did. */
void test_corpus(const char *format);

#endif
