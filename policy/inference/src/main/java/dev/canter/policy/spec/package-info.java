/** A network as data. One description drives training and loading, and is stored in every checkpoint. */
package dev.canter.policy.spec;
