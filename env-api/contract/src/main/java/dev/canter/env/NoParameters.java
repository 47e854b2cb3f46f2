package dev.canter.env;

/** The parameters of an environment that has no settings of its own. */
public record NoParameters() {}
