// The link condition is from Dey, Edelsbrunner, Guha and Nekhayev 1999, and the constraint that
// keeps the volume from Lindstrom and Turk 1998.
#include "cpu/simplify/collapse.hpp"

#include <cmath>
#include <glm/matrix.hpp>

namespace isoscope::simplifying {
namespace {

double squaredLength(glm::dvec3 vector) { return glm::dot(vector, vector); }

// 1 if either has no length.
double cosineBetween(glm::dvec3 one, glm::dvec3 other) {
  const double lengths = squaredLength(one) * squaredLength(other);
  return lengths > 0 ? glm::dot(one, other) / std::sqrt(lengths) : 1;
}

// cosineBetween(one, other) < limit, with no root or division.
bool cosineIsBelow(glm::dvec3 one, glm::dvec3 other, double limit) {
  const double product = glm::dot(one, other);
  return product * std::fabs(product) <
         limit * std::fabs(limit) * squaredLength(one) * squaredLength(other);
}

}  // namespace

Collapse::Collapse(Surface& surface, std::uint32_t kept, const Fan& keptFan, std::uint32_t gone,
                   const Fan& goneFan)
    : surface_(surface),
      keptIndex_(kept),
      goneIndex_(gone),
      kept_(surface.nodes[kept]),
      gone_(surface.nodes[gone]),
      keptFan_(keptFan),
      goneFan_(goneFan),
      toGone_(surface.offset(kept_.position, gone_.position)),
      quadric_(kept_.quadric.as<double>() + gone_.quadric.as<double>().from(-toGone_)) {
  for (int index = 0; index < keptFan.triangles; ++index) {
    if (keptFan.neighbours[index] == gone) forward_ = keptFan.edges[index];
    if (keptFan.neighbours[index + 1] == gone) backward_ = previousOf(keptFan.edges[index]);
  }
}

int Collapse::attempt(EdgeCost cost, const ShapeLimits& limits) {
  if (!keepsTopology()) return 0;
  addWings(keptFan_, goneIndex_);
  addWings(goneFan_, keptIndex_);

  const VolumePlane plane = volumePlane();
  const auto fits = [&](glm::vec3 position) {
    const double change = plane.sixfoldChangeAt(surface_.offset(kept_.position, position));
    return (keptFan_.isOpen() || goneFan_.isOpen() || std::fabs(change) <= 6 * limits.volume) &&
           keepsShape(position, limits);
  };
  const bool isFree = (kept_.pins | gone_.pins) == 0;
  const glm::vec3 best = isFree ? placeNear(cost, plane) : placeOnEdge(cost.share);
  if (fits(best)) return commit(best);
  if (!isFree || !limits.insists) return 0;
  for (const float share : {0.5F, 0.0F, 1.0F}) {
    const glm::dvec3 start = toGone_ * double{share};
    const glm::dvec3 step =
        plane.swell * (-plane.sixfoldChangeAt(start) / squaredLength(plane.swell));
    for (const glm::vec3 position : {placeOffEdge(share, step), placeOnEdge(share)}) {
      if (fits(position)) return commit(position);
    }
  }
  return 0;
}

bool Collapse::keepsTopology() const {
  const int removed = forward_ == kNone || backward_ == kNone ? 1 : 2;
  if (removed == 2 && keptFan_.isOpen() && goneFan_.isOpen()) return false;  // it would pinch
  // A tetrahedron, and a lone triangle, would leave two triangles back to back, or none.
  const int valence = keptFan_.valence + goneFan_.valence - 2 - removed;
  const bool isOpen = keptFan_.isOpen() || goneFan_.isOpen();
  if (valence < (isOpen ? 2 : 3) || valence >= Fan::kMaxValence) return false;

  int shared = 0;
  for (const std::uint32_t one : keptFan_.ring()) {
    for (const std::uint32_t other : goneFan_.ring()) shared += one == other ? 1 : 0;
  }
  return shared == removed;
}

// Starts beside the collapsing edge, so that the wings of both fans are in order.
void Collapse::addWings(const Fan& fan, std::uint32_t partner) {
  const bool atGone = partner == keptIndex_;
  const glm::dvec3 apex = atGone ? toGone_ : glm::dvec3{0};
  glm::dvec3 offsets[Fan::kMaxValence + 1];
  int start = 0;
  for (int index = 0; index <= fan.triangles; ++index) {
    offsets[index] =
        surface_.offset(kept_.position, surface_.nodes[fan.neighbours[index]].position);
    start = fan.neighbours[index] == partner ? index : start;
  }
  for (int step = start; step < start + fan.triangles; ++step) {
    const int index = step < fan.triangles ? step : step - fan.triangles;
    if (fan.neighbours[index] == partner || fan.neighbours[index + 1] == partner) continue;
    Wing& wing = wings_[wingCount_++];
    wing.edge = fan.edges[index];
    wing.first = fan.neighbours[index];
    wing.second = fan.neighbours[index + 1];
    wing.wasAtGone = atGone;
    wing.toFirst = offsets[index];
    wing.toSecond = offsets[index + 1];
    wing.before = glm::cross(wing.toFirst - apex, wing.toSecond - apex);
  }
}

glm::vec3 Collapse::placeOnEdge(float share) const {
  return share == 1 ? gone_.position : kept_.position + (gone_.position - kept_.position) * share;
}

// Stays on the edge if the step is NaN, or leads past the neighbours or the walls.
glm::vec3 Collapse::placeOffEdge(float share, glm::dvec3 step) const {
  const glm::dvec3 start = toGone_ * double{share};
  const bool isNear = std::ranges::any_of(wings(), [&](const Wing& wing) {
    return squaredLength(step) < squaredLength(wing.toFirst - start);
  });
  if (!isNear) return placeOnEdge(share);
  const glm::vec3 position = surface_.shifted(kept_.position, start + step);
  return surface_.isWithinWalls(position) ? position : placeOnEdge(share);
}

Collapse::VolumePlane Collapse::volumePlane() const {
  VolumePlane plane;
  for (const Wing& wing : wings()) {
    const glm::dvec3 base = glm::cross(wing.toFirst, wing.toSecond);
    plane.swell += base;
    if (wing.wasAtGone) plane.before += glm::dot(base, toGone_);
  }
  return plane;
}

// The least error among the places that keep the volume, or else the cost's own place.
glm::vec3 Collapse::placeNear(EdgeCost cost, const VolumePlane& plane) const {
  constexpr double kDamping = 1e-3;  // holds the place where the quadric is nearly flat
  constexpr double kErrorAllowance = 16;
  const glm::dvec3 start = toGone_ * double{cost.share};
  const glm::dmat3 inverse = glm::inverse(quadric_.matrix(kDamping * quadric_.trace()));
  const glm::dvec3 downhill = -(inverse * (quadric_.times(start) + quadric_.b));
  const glm::dvec3 outward = inverse * plane.swell;
  const glm::dvec3 step = downhill - outward * (plane.sixfoldChangeAt(start + downhill) /
                                                glm::dot(plane.swell, outward));
  const bool isWorthIt = quadric_.at(start + step) <= kErrorAllowance * cost.cost;
  return isWorthIt ? placeOffEdge(cost.share, step) : placeOnEdge(cost.share);
}

bool Collapse::keepsShape(glm::vec3 position, const ShapeLimits& limits) {
  const glm::dvec3 apex = surface_.offset(kept_.position, position);
  for (Wing& wing : wings()) {
    wing.after = glm::cross(wing.toFirst - apex, wing.toSecond - apex);
    if (!keepsShapeOf(wing, apex, limits)) return false;
  }
  const Wing* last = &wings().back();
  for (const Wing& wing : wings()) {
    if (last->second == wing.first && cosineIsBelow(last->after, wing.after, limits.fold)) {
      const bool wereNeighbours = last->wasAtGone == wing.wasAtGone;
      const double before = wereNeighbours ? cosineBetween(last->before, wing.before) : 1;
      if (cosineBetween(last->after, wing.after) < before) return false;
    }
    last = &wing;
  }
  return true;
}

bool Collapse::keepsShapeOf(const Wing& wing, glm::dvec3 apex, const ShapeLimits& limits) const {
  // A cap gains no triangles: one from the side would lie back to back with it.
  const Pins gained = (kept_.pins | gone_.pins) & ~(wing.wasAtGone ? gone_ : kept_).pins & kWalls;
  if (gained != 0 &&
      (gained & surface_.nodes[wing.first].pins & surface_.nodes[wing.second].pins) != 0) {
    return false;
  }

  // All squared. Twice the area is the longest side times the height.
  const auto longestFrom = [&wing](glm::dvec3 corner) {
    return std::max({squaredLength(wing.toFirst - corner), squaredLength(wing.toSecond - corner),
                     squaredLength(wing.toFirst - wing.toSecond)});
  };
  const double area = squaredLength(wing.after);
  const double longest = longestFrom(apex);
  const double leastHeight = 4 * surface_.grain() * surface_.grain();
  const bool isLow = area <= leastHeight * longest;
  const bool isSlim = area < limits.slimness * limits.slimness * longest * longest;
  if (isLow || isSlim) {
    const double areaBefore = squaredLength(wing.before);
    const double longestBefore = longestFrom(wing.wasAtGone ? toGone_ : glm::dvec3{0});
    if (area == 0) return areaBefore == 0;
    if (isLow && area * longestBefore < areaBefore * longest) return false;
    if (16 * area * longestBefore * longestBefore < areaBefore * longest * longest) return false;
  }

  constexpr double kSlightTurn = 0.98;  // too little to look at the triangle beyond
  if (glm::dot(wing.before, wing.after) > 0 &&
      !cosineIsBelow(wing.before, wing.after, kSlightTurn)) {
    return true;
  }
  return !cosineIsBelow(wing.before, wing.after, limits.turn) && !foldsOutward(wing, limits);
}

bool Collapse::foldsOutward(const Wing& wing, const ShapeLimits& limits) const {
  const HalfEdge twin = surface_.twinOf(nextOf(wing.edge));
  if (twin == kNone) return false;
  const Node& beyond = surface_.nodes[surface_.originOf(previousOf(twin))];
  const glm::dvec3 toBeyond = surface_.offset(kept_.position, beyond.position);
  const glm::dvec3 normal = glm::cross(wing.toSecond - toBeyond, wing.toFirst - toBeyond);
  return cosineIsBelow(wing.after, normal, limits.fold) &&
         cosineBetween(wing.after, normal) < cosineBetween(wing.before, normal);
}

int Collapse::commit(glm::vec3 position) {
  int removed = 0;
  for (const HalfEdge edge : {forward_, backward_}) {
    if (edge == kNone) continue;
    removeTriangleOf(edge);
    ++removed;
  }
  for (const Wing& wing : wings()) {
    surface_.faces[faceOf(wing.edge)].corners[cornerOf(wing.edge)] = keptIndex_;
  }
  kept_.quadric = quadric_.from(surface_.offset(kept_.position, position)).as<float>();
  kept_.position = position;
  kept_.pins |= gone_.pins;
  kept_.edge = wings_[0].edge;
  gone_.edge = kNone;
  return removed;
}

void Collapse::removeTriangleOf(HalfEdge edge) {
  const HalfEdge fromApex = surface_.twinOf(nextOf(edge));
  const HalfEdge toApex = surface_.twinOf(previousOf(edge));
  if (fromApex != kNone) surface_.faces[faceOf(fromApex)].twins[cornerOf(fromApex)] = toApex;
  if (toApex != kNone) surface_.faces[faceOf(toApex)].twins[cornerOf(toApex)] = fromApex;
  surface_.nodes[surface_.originOf(previousOf(edge))].edge =
      fromApex != kNone ? fromApex : nextOf(toApex);
  surface_.faces[faceOf(edge)].corners[0] = kNone;
}

}  // namespace isoscope::simplifying
