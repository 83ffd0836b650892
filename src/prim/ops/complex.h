// Complex numbers. A tensor of them is a tensor of *pairs*, whose last axis holds the two parts.
#pragma once

#include "src/prim/builder.h"

namespace runir::prim {

struct Complex {
  Scalar re;
  Scalar im;
};

Complex operator+(const Complex& a, const Complex& b);
Complex operator-(const Complex& a, const Complex& b);
Complex operator-(const Complex& a);
Complex operator*(const Complex& a, const Complex& b);
Complex operator/(const Complex& a, const Complex& b);
Complex Choose(const Scalar& condition, const Complex& if_true, const Complex& if_false);
// A real constant with parts of the same type as those of `like`.
Complex RealLike(const Complex& like, double value);

Scalar Modulus(const Complex& z);
// Those with a branch cut give the principal value.
Complex ComplexSign(const Complex& z);
Complex ComplexExp(const Complex& z);
Complex ComplexExpm1(const Complex& z);
Complex ComplexLog(const Complex& z);
Complex ComplexLog1p(const Complex& z);
Complex ComplexSqrt(const Complex& z);
Complex ComplexPower(const Complex& base, const Complex& exponent);
Complex ComplexSin(const Complex& z);
Complex ComplexCos(const Complex& z);
Complex ComplexTan(const Complex& z);
Complex ComplexSinh(const Complex& z);
Complex ComplexCosh(const Complex& z);
Complex ComplexTanh(const Complex& z);
Complex ComplexAtan2(const Complex& y, const Complex& x);

// Part 0 is real, and part 1 imaginary.
View PartOf(const View& pairs, int part);
View PairUp(Builder& b, const View& re, const View& im);

// The discrete Fourier transform of pairs along `axis`, of any length, in O(n log n). The inverse
// divides by the length. Gives pairs of f64.
View Fourier(Builder& b, const View& pairs, int axis, bool inverse);
// The spectrum of a real signal of `length` along `axis`, from its first half.
View MirrorSpectrum(Builder& b, const View& half, int axis, int64_t length);

}  // namespace runir::prim
