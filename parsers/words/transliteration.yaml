# Russian written in Latin letters. The longer spellings stand first, and so does the likelier letter.
{
  shch: щ, sch: щ, zh: ж, kh: х, ch: ч, sh: ш|щ, ts: ц|тс,
  yu: ю|ью, ju: ю|ью, iu: ю|ию, ya: я|ья, ja: я|ья, ia: я|ия|ья, yo: е|йо, jo: е, ye: е|ые,
  a: а|я, b: б, c: ц|к, d: д, e: е|э, f: ф, g: г, h: х, i: и|й, j: й|ж, k: к, l: л|ль, m: м, n: н, o: о, p: п,
  q: к, r: р, s: с, t: т, u: у|ю, v: в, w: в|ш, x: х|кс, y: ы|й|у, z: з, "'": ь,
}
