package dev.canter.env;

/** A reason not to trust a row's values, which the {@link ErrorPolicy} may forgive. */
record RowFault(String field, String problem) {}
