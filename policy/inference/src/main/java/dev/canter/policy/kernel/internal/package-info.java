/** What the kernels share with the rest of Canter but not with users: the choice of vector code, and Adam's step. */
package dev.canter.policy.kernel.internal;
