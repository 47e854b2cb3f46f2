/** Matrices and the operations on them that layers are made of, written both with the Vector API and in plain Java. */
package dev.canter.policy.kernel;
