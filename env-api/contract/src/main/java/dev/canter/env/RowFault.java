package dev.canter.env;

/** A non-finite value or dropped step in one row. The {@link ErrorPolicy} decides whether the run goes on. */
record RowFault(String field, String problem) {}
