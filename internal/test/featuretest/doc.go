// Package featuretest tests the packages of common/ that work only with a lesson's feature, which common/ must not
// import: mechanics and level with bodies, animevent with animation, burst with particles, and jukebox with audio.
package featuretest
