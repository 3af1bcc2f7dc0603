// Clauses from Python, as `Builder::add_clauses` takes them.
#pragma once

#include <pybind11/pybind11.h>

#include <cstring>
#include <tsat/tsat.hpp>

namespace tsat::python {

namespace py = pybind11;

inline Literal checked_literal(std::int64_t number) {
  if (number < -INT32_MAX || number > INT32_MAX)
    throw py::value_error("there is no literal " + std::to_string(number));
  return static_cast<Literal>(number);
}

/// A flat buffer ends each clause with 0. Each row of a table is a clause, and a 0 pads it.
template <typename Integer>
std::vector<Literal> literals_in(const py::buffer_info& buffer) {
  const bool is_table = buffer.ndim == 2;
  std::vector<Literal> literals;
  for (py::ssize_t row = 0; row < (is_table ? buffer.shape.front() : 1); ++row) {
    for (py::ssize_t column = 0; column < buffer.shape.back(); ++column) {
      Integer number = 0;
      std::memcpy(&number,
                  static_cast<const char*>(buffer.ptr) + row * buffer.strides.front() +
                      column * buffer.strides.back(),
                  sizeof number);
      if (number != 0 || !is_table) literals.push_back(checked_literal(number));
    }
    if (is_table) literals.push_back(0);
  }
  return literals;
}

inline std::vector<Literal> literals_in(const py::buffer& clauses) {
  const py::buffer_info buffer = clauses.request();
  const bool is_signed = buffer.format == "i" || buffer.format == "l" || buffer.format == "q";
  if (!is_signed || buffer.ndim < 1 || buffer.ndim > 2)
    throw py::type_error(
        "a buffer of clauses has one or two dimensions of 32-bit or 64-bit signed integers");
  return buffer.itemsize == 4 ? literals_in<std::int32_t>(buffer)
                              : literals_in<std::int64_t>(buffer);
}

inline std::vector<Literal> literals_in(const py::iterable& clauses) {
  std::vector<Literal> literals;
  for (const py::handle clause : clauses) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    for (const py::handle item : clause) {
      const Py_ssize_t number = PyNumber_AsSsize_t(item.ptr(), PyExc_OverflowError);
      if (PyErr_Occurred() != nullptr) throw py::error_already_set();
      if (number == 0) throw py::value_error("there is no literal 0: variables count from 1");
      literals.push_back(checked_literal(number));
    }
    literals.push_back(0);
  }
  return literals;
}

}  // namespace tsat::python
