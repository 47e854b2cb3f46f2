package dev.canter.backends.gym;

import java.util.function.IntToDoubleFunction;

/** A part of the reward. Its sum over an episode is a metric, under Gymnasium's name for it. */
record Term(String name, IntToDoubleFunction value) {}
