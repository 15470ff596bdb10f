# A piece of a stream of sound, of any length. Pieces follow one another without gaps.
uint32 rate  # Hz
uint8 channels 1
float32[] samples  # from -1 to 1, interleaved
