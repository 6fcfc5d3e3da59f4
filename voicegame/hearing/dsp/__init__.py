"""What the stages share: a ring buffer, spectra, the filter bank, pitch, and network layers."""
