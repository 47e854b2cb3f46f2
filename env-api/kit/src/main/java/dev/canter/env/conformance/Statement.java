package dev.canter.env.conformance;

/** One requirement that trainers place on an environment. Its number never changes. */
public record Statement(int number, String title, String text) {}
