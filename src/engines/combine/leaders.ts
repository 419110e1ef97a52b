/** The few items of highest merit among those considered, best first. Of equals, the earlier stays ahead. */
export class Leaders<Item> {
  readonly items: Item[] = [];
  readonly #merits: number[] = [];
  readonly #count: number;

  constructor(count: number) {
    this.#count = count;
  }

  consider(item: Item, merit: number): void {
    let place = this.items.length;
    if (place === this.#count && merit <= this.#merits[--place]) return;
    for (; place > 0 && this.#merits[place - 1] < merit; place--) {
      this.items[place] = this.items[place - 1];
      this.#merits[place] = this.#merits[place - 1];
    }
    this.items[place] = item;
    this.#merits[place] = merit;
  }
}
